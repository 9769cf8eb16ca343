package containers

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/encoding"
	grpcproto "google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/status"
	cri "k8s.io/cri-api/pkg/apis/runtime/v1"

	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
)

const (
	// Deadline is how long a CRI call may take. The kubelet waits two minutes.
	Deadline = 10 * time.Second
	// maxMessage is what the kubelet accepts.
	maxMessage = 16 << 20
	// Everything is listed again after an event, and without one this often.
	relistWithEvents, relistWithout = 2 * time.Minute, 10 * time.Second
)

// Reader keeps a connection to the runtime, and the exits that it has seen.
// It is not safe for concurrent use.
type Reader struct {
	// ExitsDir is where CRI-O's monitors tell of exits. Without it, or without inotify, a run may come and go unseen.
	ExitsDir string

	root     *host.Root
	observer Observer

	socket  string
	conn    *grpc.ClientConn
	dialErr atomic.Pointer[error]
	dialled atomic.Bool
	events  *eventStream
	// unwatch ends the watch of ExitsDir.
	unwatch context.CancelFunc

	facts  Facts
	listed time.Time
	exits  exitLog
}

// NewReader returns a Reader of the node at root. It connects at the first Read.
func NewReader(root *host.Root, observer Observer) *Reader {
	return &Reader{root: root, observer: observer, exits: exitLog{started: time.Now(), observe: observer.Exit}}
}

// Read asks the runtime at the given socket. With an error it returns the last known facts.
func (r *Reader) Read(ctx context.Context, socket string) (Facts, error) {
	if socket != r.socket {
		r.Close()
	}
	r.socket = socket
	err := r.read(ctx)
	if err != nil {
		err = r.explain(err)
		// A new connection is tried at the next Read, not on gRPC's back-off.
		r.Close()
	}
	return r.facts, err
}

// Close drops the connection.
func (r *Reader) Close() {
	if r.unwatch != nil {
		r.unwatch()
	}
	if r.conn != nil {
		_ = r.conn.Close() // also ends the event stream
		r.conn, r.listed = nil, time.Time{}
	}
}

func (r *Reader) read(ctx context.Context) error {
	if r.conn == nil {
		if err := r.connect(ctx); err != nil {
			return err
		}
	}
	client := cri.NewRuntimeServiceClient(r.conn)
	answer, err := client.Status(ctx, &cri.StatusRequest{})
	if err != nil {
		return err
	}
	// gRPC reconnects unseen to a runtime that restarts quickly, and that may have new settings.
	if r.dialled.Swap(false) {
		if err := r.identify(ctx, client); err != nil {
			return err
		}
	}
	r.facts.NetworkProblem = ""
	for _, condition := range answer.GetStatus().GetConditions() {
		if condition.GetType() == cri.NetworkReady && !condition.GetStatus() {
			r.facts.NetworkProblem = condition.GetReason() + ": " + condition.GetMessage()
		}
	}
	interval, changed := relistWithout, false
	if r.facts.Name == "containerd" {
		if r.events == nil || r.events.ended.Load() {
			// There is no replay: subscribe first, then list what was missed.
			r.events, changed = subscribe(ctx, r.conn, r.events), true
		}
		interval, changed = relistWithEvents, r.events.changed.Swap(false) || changed
	} else if r.ExitsDir != "" {
		changed = r.followExits(ctx, client)
	}
	// The event comes before CRI knows of the change, so list once more afterwards.
	if changed || r.exits.unsettled || time.Since(r.listed) >= interval {
		r.exits.unsettled = changed
		return r.list(ctx, client)
	}
	return nil
}

// followExits reports whether any container may have exited. A watch that cannot be had is tried again at the next Read.
func (r *Reader) followExits(ctx context.Context, client cri.RuntimeServiceClient) bool {
	if r.events != nil && !r.events.ended.Load() {
		return r.events.changed.Swap(false)
	}
	if r.unwatch != nil {
		r.unwatch()
	}
	ctx, r.unwatch = context.WithCancel(context.WithoutCancel(ctx))
	if dir, err := r.root.Resolve(r.ExitsDir); err == nil {
		if events, err := watchExits(ctx, dir, client, r.events); err == nil {
			r.events = events
			return true
		}
	}
	return false
}

func (r *Reader) connect(ctx context.Context) error {
	r.dialErr.Store(nil)
	socket := r.socket
	conn, err := grpc.NewClient("passthrough:///localhost",
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxMessage), grpc.ForceCodecV2(exactCodec{encoding.GetCodecV2(grpcproto.Name)})),
		grpc.WithUnaryInterceptor(r.timed),
		// A fixed window spares the pings that would measure a local socket's bandwidth.
		grpc.WithStaticStreamWindowSize(1<<20), grpc.WithStaticConnWindowSize(1<<20),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) {
			address, err := r.root.Resolve(socket)
			var conn net.Conn
			if err == nil {
				conn, err = new(net.Dialer).DialContext(ctx, "unix", address)
			}
			r.dialErr.Store(&err)
			r.dialled.Store(true)
			return conn, err
		}))
	if err != nil {
		return err
	}
	r.conn = conn
	if r.events != nil {
		r.events.ended.Store(true)
	}
	return r.identify(ctx, cri.NewRuntimeServiceClient(conn))
}

func (r *Reader) identify(ctx context.Context, client cri.RuntimeServiceClient) error {
	version, err := client.Version(ctx, &cri.VersionRequest{})
	if err != nil {
		return err
	}
	r.dialled.Store(false)
	r.facts.Name = version.GetRuntimeName()
	r.facts.CgroupDriver, r.facts.TellsKubelet = cgroupDriver(ctx, client)
	return nil
}

// timed gives each call a deadline of our own, and reports how long it took.
func (r *Reader) timed(ctx context.Context, method string, request, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
	ctx, cancel := context.WithTimeout(ctx, Deadline)
	defer cancel()
	start := time.Now()
	err := invoke(ctx, method, request, reply, conn, options...)
	if r.observer.Request != nil && status.Code(err) != codes.Unavailable {
		r.observer.Request(time.Since(start))
	}
	return err
}

// explain tells a fault of the runtime from one of our own, such as being denied or out of descriptors.
func (r *Reader) explain(err error) error {
	if stored := r.dialErr.Load(); stored != nil && *stored != nil {
		switch errno, _ := errors.AsType[syscall.Errno](*stored); {
		case errors.Is(errno, fs.ErrNotExist), errno == syscall.ECONNREFUSED:
			return fmt.Errorf("%w at %s: %w", ErrNoService, r.socket, errno)
		case errno == syscall.EAGAIN: // its backlog of connections is full
			return fmt.Errorf("%w: %s accepts no connection", ErrTimeout, r.socket)
		default:
			return fmt.Errorf("connect to %s: %w", r.socket, *stored)
		}
	}
	answer := status.Convert(err)
	// containerd 1 says so with the code Unknown, and containerd 2 with Unavailable.
	if strings.Contains(answer.Message(), "server is not initialized yet") {
		return fmt.Errorf("%w at %s: %w", ErrNoService, r.socket, ErrRecovering)
	}
	switch answer.Code() {
	case codes.DeadlineExceeded:
		return fmt.Errorf("%w: no answer from %s in %s", ErrTimeout, r.socket, Deadline)
	case codes.Unimplemented, codes.Unavailable:
		return fmt.Errorf("%w at %s: %s", ErrNoService, r.socket, answer.Message())
	default:
		return fmt.Errorf("ask %s: %s", r.socket, answer.Message())
	}
}
