package plugin

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/nodetriage/nodetriage/pkg/internal/exit"
)

func TestWithoutAClusterOrRightsItSaysSoInALine(t *testing.T) {
	gone := httptest.NewServer(nil)
	gone.Close()
	hung := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	defer hung.Close()
	for _, command := range []string{"status", "status n1", "why web", "why deployment/web", "history n1", "silence n1 DNSLoop", "clean"} {
		t.Run(command, func(t *testing.T) {
			runWith(t, "", command).refuses(exit.CannotTell, "no cluster is configured")
			runWith(t, "{]", command).refuses(exit.Usage, "read the kubeconfig")
			runWith(t, kubeconfigFor(gone.URL), command).refuses(exit.CannotTell, "cannot reach the cluster at "+gone.URL)
			runWith(t, kubeconfigFor(gone.URL), command+" --request-timeout=50ms -s "+hung.URL).refuses(exit.CannotTell, "cannot reach the cluster at "+hung.URL)
			(&fakeAPI{refuse: map[string]int{"": http.StatusForbidden}}).run(t, command).refuses(exit.CannotTell, "Forbidden")
			(&fakeAPI{refuse: map[string]int{"": http.StatusUnauthorized}}).run(t, command).refuses(exit.CannotTell, "does not accept your credentials")
		})
	}
}

func TestBadUsage(t *testing.T) {
	for arguments, says := range map[string]string{
		"why absent":                         "cannot read pod shop/absent: Not Found",
		"why":                                "1 arg",
		"why ../x":                           "namespace",
		"why a/b/c":                          "is not the name of a pod",
		"why -n shop other/web":              "not a pod in namespace shop",
		"status absent":                      "cannot read node absent",
		"status n1 -l a=b":                   "not both",
		"status -l a=(":                      "--selector",
		"status -o xml":                      "use text, wide, json or yaml",
		"status --context=absent":            `"absent" does not exist`,
		"why deployment/absent":              "cannot read deployment shop/absent",
		"why sts/A":                          "is not the name of a statefulset",
		"history absent":                     "there is no node absent",
		"silence absent DNSLoop":             "cannot read node absent",
		"silence n1":                         "2 arg",
		"silence n1 DNSLoop --for=soon":      "such as 90m",
		"silence n1 DNSLoop --for=60":        "such as 90m",
		"silence n1 DNSLoop --for=0":         "--lift ends a silence",
		"silence n1 DNSLoop --for=-1h":       "such as 90m",
		"silence n1 DNSLoop --for=1y":        "at most 30d",
		"silence n1 DNSLoop --for=1h --lift": "neither --for",
		"clean n1":                           "unknown command",
		"clean --dry-run=maybe":              "use none, client or server",
	} {
		t.Run(arguments, func(t *testing.T) { new(fakeAPI).run(t, arguments).refuses(exit.Usage, says) })
	}
}

func TestKubectlsFlagsApply(t *testing.T) {
	api := new(fakeAPI)
	api.addPod("other", "web", "")
	server := httptest.NewTLSServer(api) // credentials are sent only over TLS
	defer server.Close()
	for _, pod := range []string{"--context=other web", "-n other pod/web", "other/web"} {
		runWith(t, kubeconfigFor(server.URL), "why --insecure-skip-tls-verify --token=t0ken --as=ann "+pod).prints(exit.Sound, "other/web: It is not failing.")
	}
	for _, r := range api.requests {
		if r.Header.Get("Authorization") != "Bearer t0ken" || r.Header.Get("Impersonate-User") != "ann" || r.Method != http.MethodGet {
			t.Errorf("%s %s has the headers %v", r.Method, r.URL, r.Header)
		}
	}
}
