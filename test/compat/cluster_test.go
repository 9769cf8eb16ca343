package compat

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"
)

// cluster is what an API server holds.
type cluster struct {
	Nodes  []corev1.Node
	Pods   []corev1.Pod
	Events []corev1.Event
}

func readCluster(t *testing.T, file string) (c cluster) {
	must(t, yaml.Unmarshal(read(t, file), &c))
	return c
}

// serve starts an API server that can only be read, and returns its address.
func serve(t *testing.T, file string) string {
	c, routes := readCluster(t, file), http.NewServeMux()
	route(routes, "Node", c.Nodes)
	route(routes, "Pod", c.Pods)
	route(routes, "Event", c.Events)
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return server.URL
}

// route selects by namespace, name and label. It ignores field selectors, with which the plugin only saves traffic.
func route[T any, P interface {
	*T
	metav1.Object
}](routes *http.ServeMux, kind string, all []T) {
	type list struct {
		metav1.TypeMeta
		Items []T `json:"items"`
	}
	handle := func(w http.ResponseWriter, r *http.Request) {
		namespace, name := r.PathValue("namespace"), r.PathValue("name")
		selector, err := labels.Parse(r.FormValue("labelSelector"))
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		items := slices.DeleteFunc(slices.Clone(all), func(item T) bool {
			object := P(&item)
			return namespace != "" && object.GetNamespace() != namespace || name != "" && object.GetName() != name ||
				!selector.Matches(labels.Set(object.GetLabels()))
		})
		w.Header().Set("Content-Type", "application/json")
		switch { // a failed write shows in the client
		case name == "":
			_ = json.NewEncoder(w).Encode(list{metav1.TypeMeta{APIVersion: "v1", Kind: kind + "List"}, items})
		case len(items) == 0:
			http.NotFound(w, r)
		default:
			_ = json.NewEncoder(w).Encode(items[0])
		}
	}
	for _, scope := range []string{"GET /api/v1/", "GET /api/v1/namespaces/{namespace}/"} {
		routes.HandleFunc(scope+strings.ToLower(kind)+"s", handle)
		routes.HandleFunc(scope+strings.ToLower(kind)+"s/{name}", handle)
	}
}
