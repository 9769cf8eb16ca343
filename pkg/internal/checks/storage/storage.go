// Package storage checks the filesystems that the kubelet and the runtime write to.
package storage

import (
	"slices"

	"github.com/nodetriage/nodetriage/bpf-free-probes/storage"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog/code"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog/say"
	"github.com/nodetriage/nodetriage/pkg/internal/check"
	"github.com/nodetriage/nodetriage/pkg/internal/sources"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// Full finds a filesystem that is nearly out of bytes or inodes.
func Full() check.Check {
	return check.Check{Code: code.DiskFull, Needs: check.Readings(sources.Storage), Run: func(p *check.Pass) {
		for _, fs := range sources.Storage.In(p).Value {
			if !fs.ReadOnly {
				judgeSpace(p, &fs)
			}
		}
	}}
}

func judgeSpace(p *check.Pass, fs *storage.Filesystem) {
	// Below these, the next image or the next thousand files will not fit.
	const fewBytes, fewInodes = 200 << 20, 1000
	resource, space, few, duFlag := "space", fs.Bytes, uint64(fewBytes), "-h"
	if fs.Inodes.Ratio() > space.Ratio() {
		resource, space, few, duFlag = "inodes", fs.Inodes, fewInodes, "--inodes"
	}
	if !p.Above(fs.Dir, space.Ratio(), p.Thresholds.DiskPercent) {
		return
	}
	f := check.Finding{
		Subject: fs.Dir, Severity: report.Warning, Grace: check.RewriteGrace,
		Evidence: []report.Evidence{check.Observed("statfs "+fs.Dir, "%.1f%% of its %s in use; %d MiB and %d inodes free", 100*space.Ratio(), resource, fs.Bytes.Free>>20, fs.Inodes.Free)},
	}
	wording := say.DiskFullNearly
	if space.Free < few && space.Ratio() >= 0.99 {
		f.Severity, f.Pods, wording = report.Critical, p.Roster.NotStarted(), say.DiskFullOut
	}
	f.Text = p.Say(wording(fs.Dir, resource, duFlag, p.Node.Runtime.Socket))
	p.Report(f)
}

// ReadOnly finds a filesystem that takes no writes.
func ReadOnly() check.Check {
	return check.Check{Code: code.FilesystemReadOnly, Needs: check.Readings(sources.Storage), Run: func(p *check.Pass) {
		for _, fs := range sources.Storage.In(p).Value {
			state := "is read-only"
			if fs.Failed {
				state = "answers with I/O errors"
			} else if !fs.ReadOnly {
				continue
			}
			subject, phrase := fs.Dir, say.FilesystemReadOnlyDirectory(fs.Dir, state)
			if len(fs.Devices) > 0 { // as in the kernel's lines
				subject, phrase = fs.Devices[0], say.FilesystemReadOnlyDevice(fs.Devices[0], fs.Dir, state)
			}
			p.Report(check.Finding{Subject: subject, Text: p.Say(phrase), Pods: p.Roster.NotStarted(), Evidence: []report.Evidence{check.Observed(fs.Dir, "%s", state)}})
		}
	}}
}

// OtherDiskReadOnly tones down the kernel's word that a filesystem which is not the node's own has turned read-only.
func OtherDiskReadOnly() check.Check {
	return check.Check{Code: code.FilesystemReadOnly, Run: otherDisks}
}

// OtherDiskErrors does the same for its errors.
func OtherDiskErrors() check.Check { return check.Check{Code: code.DiskIOError, Run: otherDisks} }

// otherDisks makes a warning of errors on another disk than the daemons', since a pod's volume would fail on any node.
func otherDisks(p *check.Pass) {
	var own []string
	for _, fs := range sources.Storage.In(p).Value {
		own = append(own, fs.Devices...)
	}
	for _, signal := range p.Signals() {
		// Only this kernel's own lines are sure to mean the same by a device's name.
		if !signal.Own || !signal.Sufficient || signal.Subject == "" || slices.Contains(own, signal.Subject) {
			continue
		}
		f := p.AsLogged(&signal.Signal)
		if f.FromLogs = true; len(own) == 0 { // as on btrfs and ZFS
			f.Confidence = report.Suspected
		} else {
			f.Severity, f.Summary = report.Warning, p.Say(say.DiskIOErrorOtherDisk(f.Summary)).Summary
		}
		p.Report(f)
	}
}
