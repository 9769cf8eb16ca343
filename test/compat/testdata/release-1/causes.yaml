# Written for the test, not recorded: a pod for each cause that only the plugin gives.
nodes:
  - {apiVersion: v1, kind: Node, metadata: {name: down}, status: {conditions: [{type: Ready, status: Unknown}]}}
  - apiVersion: v1
    kind: Node
    metadata:
      name: old
      annotations: &healthy {nodetriage.io/verdict: healthy, nodetriage.io/findings: '{"schemaVersion":1,"findings":[],"omitted":0,"blind":[]}'}
    status: {conditions: &ready [{type: Ready, status: "True"}], nodeInfo: {kernelVersion: 5.10.0}}
  - {apiVersion: v1, kind: Node, metadata: {name: new, annotations: *healthy}, status: {conditions: *ready, nodeInfo: {kernelVersion: 6.1.0}}}
pods:
  - &pod
    apiVersion: v1
    kind: Pod
    metadata: {namespace: nodetriage, name: agent, labels: {app.kubernetes.io/name: nodetriage}}
    spec: {nodeName: old}
    status: {conditions: *ready}
  - <<: *pod
    metadata: {namespace: shop, name: stranded}
    spec: {nodeName: down}
  - <<: *pod
    metadata: {namespace: shop, name: homeless}
    spec: {}
    status: {conditions: [{type: PodScheduled, status: "False"}]}
  - <<: *pod
    metadata: {namespace: shop, name: held, deletionTimestamp: "2020-01-01T00:00:00Z", finalizers: [example.com/hold]}
    status: {phase: Succeeded}
  - <<: *pod
    metadata: {namespace: shop, name: unready}
    spec: {nodeName: old, containers: [{name: app}]}
    status: &unready
      conditions: [{type: Ready, status: "False", lastTransitionTime: "2020-01-01T00:00:00Z"}]
      containerStatuses: [{name: app, state: {running: {}}}]
  - <<: *pod
    metadata: {namespace: shop, name: db-0, ownerReferences: &db [{kind: StatefulSet, name: db, controller: true}]}
    spec: {nodeName: old, containers: [{name: app}]}
    status: *unready
  - <<: *pod
    metadata: {namespace: shop, name: db-1, ownerReferences: *db}
    spec: {nodeName: new}
