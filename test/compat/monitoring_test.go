package compat

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"sigs.k8s.io/yaml"
)

// The scenario HealthyNode checks the metrics that only a running node has.
func TestMetricsOfAStandaloneAgent(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		address := startAgent(t, r.node(t))
		for _, probe := range []string{"/healthz", "/readyz"} {
			eventually(t, func() error {
				_, err := get(address + probe)
				return err
			})
		}
		eventually(t, func() error { // the first report does not wait for a slow source
			page, err := get(address + "/metrics")
			if err != nil {
				return err
			}
			return Check(r.listing("metrics-standalone.txt"), Metrics(page))
		})
	})
}

// startAgent returns the address that the agent logs.
func startAgent(t *testing.T, root string) string {
	agent := command(t, "nodetriage", "agent", "--host-root", root, "--listen=127.0.0.1:0", "--socket", filepath.Join(t.TempDir(), "absent", "socket"))
	log, err := agent.StderrPipe()
	must(t, err)
	must(t, agent.Start())
	t.Cleanup(func() { _ = agent.Wait() }) // the end of the test kills it
	listening := regexp.MustCompile(`127\.0\.0\.1:\d+`)
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if address := listening.FindString(lines.Text()); address != "" {
			return "http://" + address
		}
		t.Log(lines.Text())
	}
	t.Fatal("the agent ended before it listened")
	return ""
}

func eventually(t *testing.T, observe func() error) {
	t.Helper()
	deadline := time.Now().Add(time.Minute)
	for err := observe(); err != nil; err = observe() {
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func get(url string) (string, error) {
	response, err := http.Get(url)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("%s gives %s", url, response.Status)
	}
	body, err := io.ReadAll(response.Body)
	return string(body), err
}

func TestAlerts(t *testing.T) {
	t.Parallel()
	var file struct {
		Groups []struct {
			Rules []struct{ Alert, Record string }
		}
	}
	must(t, yaml.Unmarshal(read(t, "../../deploy/prometheus/rules.yaml"), &file))
	var facts []string
	for _, group := range file.Groups {
		for _, rule := range group.Rules {
			if rule.Alert != "" {
				facts = append(facts, "alert "+rule.Alert)
			} else {
				facts = append(facts, "record "+rule.Record)
			}
		}
	}
	must(t, Check("*/alerts.txt", facts))
}
