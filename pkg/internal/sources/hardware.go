package sources

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/probes/cgroups"
	"github.com/nodetriage/nodetriage/pkg/internal/probes/crash"
	"github.com/nodetriage/nodetriage/pkg/internal/probes/hardware"
	"github.com/nodetriage/nodetriage/pkg/internal/probes/routing"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// PanicCounts is how long after a boot its cause is looked for.
const PanicCounts = 24 * time.Hour

// unlisted is the Report of a source that only adds to what others show.
func unlisted[T any](*Options, *snapshot.Reading[T]) []report.Source { return nil }

func hardwareSource(o *Options) Source {
	reader := hardware.NewReader(o.Root)
	return Spec[hardware.Facts]{
		Key: Hardware, Every: 2 * medium, Needs: after(Storage),
		Read: func(_ *Options, s *snapshot.Snapshot) Reader[hardware.Facts] {
			var devices []string
			for _, fs := range Storage.In(s).Value {
				devices = append(devices, fs.Devices[:min(len(fs.Devices), 1)]...)
			}
			return func(context.Context) (hardware.Facts, error) { return reader.Read(devices) }
		},
		Report: func(_ *Options, r *snapshot.Reading[hardware.Facts]) []report.Source {
			if r.Copied && r.Err == nil { // few copies have /sys
				return nil
			}
			return []report.Source{Status(string(Hardware), r.Err)}
		},
	}
}

func gpuUsersSource(o *Options) Source {
	reader := &hardware.UserReader{Root: o.Root}
	return Spec[hardware.Users]{
		Key: GPUUsers, Every: fast, Needs: after(Hardware, Logs), Report: unlisted[hardware.Users],
		Read: func(_ *Options, s *snapshot.Snapshot) Reader[hardware.Users] {
			if !slices.ContainsFunc(Hardware.In(s).Value.GPUs, func(gpu hardware.GPU) bool { return gpu.Driven }) {
				return nil
			}
			var pids []int
			for _, signal := range Logs.In(s).Value.Signals {
				if pid, err := strconv.Atoi(signal.Values["pid"]); err == nil && signal.Own && signal.Values["xid"] != "" {
					pids = append(pids, pid)
				}
			}
			dir := Daemons.In(s).Value.Kubelet.RootDir
			return func(context.Context) (hardware.Users, error) { return reader.Read(dir, pids), nil }
		},
	}
}

// crashSource looks until the services that save a crash have had their time, and then keeps what it found.
func crashSource() Source {
	const saving = 10 * time.Minute
	return Spec[crash.Facts]{
		Key: Crash, Every: slow, Needs: after(Daemons), Report: unlisted[crash.Facts],
		Read: func(o *Options, s *snapshot.Snapshot) Reader[crash.Facts] {
			booted, last := Daemons.In(s).Value.Booted, Crash.In(s)
			up := s.Now.Sub(booted)
			if o.Mode == snapshot.Saved || up > PanicCounts || last.OK() && (up > saving || last.Value.Source != "") {
				return nil
			}
			return func(ctx context.Context) (crash.Facts, error) { return crash.Read(ctx, o.Root, booted), nil }
		},
	}
}

func dyingSource() Source {
	return Spec[cgroups.Dying]{
		Key: Dying, Every: slow, Report: unlisted[cgroups.Dying],
		Read: func(o *Options, _ *snapshot.Snapshot) Reader[cgroups.Dying] {
			return func(context.Context) (cgroups.Dying, error) { return cgroups.ReadDying(o.Root), nil }
		},
	}
}

func routingSource() Source {
	return Spec[routing.Facts]{
		Key: Routing, PartOf: string(Network), Every: 2 * medium, Costly: true, Needs: after(Network), Stretch: func(f *routing.Facts) int { return f.Read / 2000 },
		Read: func(o *Options, s *snapshot.Snapshot) Reader[routing.Facts] {
			// The network's source fails outside the node's namespace, whose routes these would not be.
			if !isWatchable(o, s) || !Network.In(s).OK() {
				return nil
			}
			return func(context.Context) (routing.Facts, error) { return routing.Read() }
		},
	}
}
