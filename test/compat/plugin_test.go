package compat

import (
	"regexp"
	"slices"
	"testing"
)

// ownWords matches the plugin's own prose, which may change. What the agent stored may not.
var ownWords = regexp.MustCompile(`^[^=]*\.(detail|notes\[\d+\]) = `)

func TestThePluginReadsWhatTheAgentStored(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		file := r.file("cluster.json")
		server := "--server=" + serve(t, file)
		facts := leaves(t, "status ", output(t, "kubectl-nodetriage", "status", server, "-o", "json"))
		for _, event := range readCluster(t, file).Events {
			if about := event.InvolvedObject; about.Kind == "Pod" {
				pod := about.Namespace + "/" + about.Name
				facts = append(facts, leaves(t, "why "+pod+" ", output(t, "kubectl-nodetriage", "why", pod, server, "-o", "json"))...)
			}
		}
		must(t, Check(r.listing("plugin.txt"), slices.DeleteFunc(facts, ownWords.MatchString)))
	})
}

// The plugin has codes of its own, which no type enumerates.
func TestCausesThatThePluginInfers(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		file := r.file("causes.yaml")
		server := "--server=" + serve(t, file)
		var facts []string
		for _, pod := range readCluster(t, file).Pods {
			answer := output(t, "kubectl-nodetriage", "why", pod.Namespace+"/"+pod.Name, server, "-o", "json")
			for _, cause := range decode[struct{ Causes []struct{ Code string } }](t, answer).Causes {
				facts = append(facts, "why "+pod.Name+" gives "+cause.Code)
			}
		}
		must(t, Check(r.listing("causes.txt"), facts))
	})
}
