# Every key of the file, of a code and of a rule, and every placeholder.
condition: false
thresholds:
  usagePercent: 60
  diskPercent: 85
  teardownGrace: 5m
  crashLoopWorkloads: 4
  quiet: 90s
disabled: [PLEGUnhealthy]
severities:
  DNSLoop: critical
  FileDescriptorsExhausted: warning
codes:
  - code: GPUFellOffBus
    area: custom
    severity: critical
    drain: true
    title: A GPU stopped answering
    summary: The GPU at {{device}} fell off the bus.
    fix: |
      Drain the node and power-cycle it. To see the driver's view:
        nvidia-smi -q -i {{device}}
    rules:
      - from: [kernel]
        match: 'NVRM: Xid \(PCI:(?P<device>[0-9a-f:.]+)\): 79,'
        live: true
        subject: '{{device}}'
        examples:
          - 'NVRM: Xid (PCI:0000:3b:00): 79, pid=0, GPU has fallen off the bus.'
        counterexamples:
          - 'NVRM: Xid (PCI:0000:3b:00): 13, pid=812, Graphics Exception'
  - code: LicenceLost
    area: custom
    severity: warning
    drain: false
    title: A licence server does not answer
    explanation: Jobs wait until it does.
    runbook: https://wiki.example.com/licences
    summary: The licence server {{server}} does not answer on port {{port|27000}}.
    fix: |
      Ask it yourself:
        lmstat -c {{server}}
        nc -z {{server}} {{port}}
    confirm: ping -c1 {{server}}
    rules:
      - from: [kubelet, runtime, systemd, daemon]
        match: 'licence server (?P<server>[a-z0-9]+)(?::(?P<port>\d+))? is silent'
        unless: during maintenance
        live: true
        after: 'checkout failed: '
        count: 3
        for: 1m30s
        repeats: 2
        subject: '{{server}}'
        confidence: suspected
        examples: ['checkout failed: licence server lic1 is silent']
        counterexamples: ['checkout failed: licence server lic1 is silent during maintenance']
      - from: kernel
        match: 'licence dongle (?P<dongle>\d+) was removed'
        attributed: true
        subject: 'dongle {{dongle}}'
        severity: critical
        confidence: confirmed
        summary: '{{kubeletUnit}} {{kubeletRoot}} {{kubeletConfig}} {{runtime}} {{runtimeUnit}} {{runtimeRoot}} {{runtimeConfig}}'
        fix: Plug dongle {{dongle}} back in.
        examples: [licence dongle 1 was removed]
      - from: [daemon]
        match: 'licence server (?P<server>[a-z0-9]+) is back'
        recovery: true
        subject: '{{server}}'
        examples: [licence server lic1 is back]
  - code: SchemaTooOld
    area: workload
    severity: warning
    summary: The app needs a newer database schema.
    fix: Run its migrations.
    rules:
      - from: [pod]
        match: database schema is too old
        examples: ['fatal: database schema is too old']
