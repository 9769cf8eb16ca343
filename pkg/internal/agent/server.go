package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/prometheus/exporter-toolkit/web"
	"golang.org/x/net/netutil"

	"github.com/nodetriage/nodetriage/pkg/internal/capture"
	"github.com/nodetriage/nodetriage/pkg/internal/sources"
)

const (
	// DefaultSocket is where the agent serves its Report, evidence included, inside its pod.
	DefaultSocket = "/run/nodetriage/agent.sock"
	// stuckAfter is far longer than a turn of the loop, which waits for no source for more than seconds.
	stuckAfter = 3 * time.Minute
	// maxConnections bounds the memory and descriptors that clients can take.
	maxConnections = 512
)

func (a *agent) serve(ctx context.Context) (stop func(), err error) {
	if err := web.Validate(a.WebConfig); err != nil {
		return nil, fmt.Errorf("web config %s: %w", a.WebConfig, err)
	}
	var servers []*http.Server
	stop = func() {
		for _, server := range servers {
			_ = server.Close() // its listener is all that could fail
		}
	}
	start := func(listener net.Listener, handler http.Handler, webConfig string) {
		servers = append(servers, a.server(handler))
		go a.run(servers[len(servers)-1], listener, webConfig)
	}
	listener, err := listen(ctx, a.Listen)
	if err != nil {
		return nil, err
	}
	start(listener, a.routes(), a.WebConfig)
	a.Log.Info("serving metrics", "address", listener.Addr().String(), "node", a.Node, "version", a.Version)
	if a.ListenProbes != "" {
		if listener, err = listen(ctx, a.ListenProbes); err != nil {
			stop()
			return nil, err
		}
		start(listener, a.probes(), "")
		a.Log.Info("serving probes", "address", listener.Addr().String())
	}

	// Evidence quotes logs, so it is never served on the network.
	if socket, err := listenPrivately(ctx, a.Socket); err == nil {
		start(socket, http.HandlerFunc(a.serveReport), "")
	} else if a.Socket != DefaultSocket || !errors.Is(err, fs.ErrNotExist) {
		a.Log.Warn("cannot serve the report; check will not find this agent", "error", err)
	}
	return stop, nil
}

func listen(ctx context.Context, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if opErr, ok := errors.AsType[*net.OpError](err); ok {
		err = opErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", address, err)
	}
	return netutil.LimitListener(withReserve(listener.(*net.TCPListener)), maxConnections), nil
}

func (a *agent) routes() http.Handler {
	mux := a.probes()
	mux.Handle("GET /metrics", a.metrics)
	return mux
}

func (a *agent) probes() *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", probe("the agent's loop is stuck", a.isTurning))
	mux.HandleFunc("GET /readyz", probe("no report yet", a.hasReport))
	mux.HandleFunc("GET /reportz", probe("the Node may not have the latest verdict; the agent's log says why", a.isReporting))
	return mux
}

func (a *agent) isTurning() bool { return time.Since(*a.turned.Load()) < stuckAfter }

func (a *agent) hasReport() bool { return a.latest.Load() != nil }

func (a *agent) server(handler http.Handler) *http.Server {
	return &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(a.Log.Handler(), slog.LevelWarn), MaxHeaderBytes: 8 << 10,
		ReadTimeout: 5 * time.Second, WriteTimeout: 10 * time.Second, IdleTimeout: 70 * time.Second,
	}
}

func (a *agent) run(server *http.Server, listener net.Listener, webConfig string) {
	serve := server.Serve
	if webConfig != "" {
		serve = func(listener net.Listener) error {
			return web.Serve(listener, server, &web.FlagConfig{WebConfigFile: &webConfig}, a.Log)
		}
	}
	if err := serve(listener); !errors.Is(err, http.ErrServerClosed) {
		a.Log.Error("stopped serving", "address", listener.Addr().String(), "error", err)
	}
}

func probe(problem string, ok func() bool) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if !ok() {
			http.Error(w, problem, http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	}
}

func listenPrivately(ctx context.Context, path string) (net.Listener, error) {
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return nil, err
	}
	if info, err := os.Lstat(path); err == nil && info.Mode().Type() == fs.ModeSocket {
		_ = os.Remove(path) // left by an agent that was killed
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "unix", path)
	if err != nil {
		return nil, err
	}
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

func (a *agent) serveReport(w http.ResponseWriter, _ *http.Request) {
	if latest := a.latest.Load(); latest != nil {
		_ = json.NewEncoder(w).Encode(capture.New(a.Version, latest.snapshot.Now, latest.report, sources.Logs.In(latest.snapshot).Value.Signals)) // the client went away
	} else {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}

// Ask returns the latest diagnosis of the agent that serves the socket.
func Ask(ctx context.Context, socket string) (*capture.File, error) {
	client := http.Client{Timeout: 10 * time.Second, Transport: &http.Transport{
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", socket)
		},
	}}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://agent/", http.NoBody)
	if err != nil {
		return nil, err
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, fmt.Errorf("ask the agent at %s: %w", socket, errors.Unwrap(err))
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, errors.New("the agent has only just started, and has no report yet")
	}
	return capture.Decode(response.Body)
}
