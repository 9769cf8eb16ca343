package sources

import (
	"bytes"
	"errors"
	"time"

	"github.com/nodetriage/nodetriage/bpf-free-probes/daemons"
	"github.com/nodetriage/nodetriage/bpf-free-probes/logfile"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/logs"
)

// readFiles follows the daemons that log to files of their own.
func (t *tail) readFiles(files []daemons.LogFile) error {
	var failures []error
	for _, file := range files {
		if t.files[file.Path] == nil {
			t.files[file.Path] = logfile.Follow(t.root, file.Path)
		}
		origin := catalog.Kubelet
		if file.Runtime {
			origin = catalog.Runtime
		}
		var backlog []logs.Record
		var written time.Time
		lost, err := t.files[file.Path].Poll(func(line logfile.Line) {
			t.fileCount.entries++
			record := logs.Record{Time: t.now, Origin: origin, Source: file.Path, Text: line.Text, Fragment: line.Fragment}
			if line.Before.IsZero() {
				t.add(&record)
				return
			}
			record.Text = bytes.Clone(record.Text)
			backlog, written = append(backlog, record), line.Before
		})
		t.addBacklog(backlog, written)
		if failures = append(failures, err); lost {
			t.fileCount.lost++
		}
	}
	return errors.Join(failures...)
}

// addBacklog dates old lines by how long before the last they were written, since klog's times have no zone.
func (t *tail) addBacklog(records []logs.Record, written time.Time) {
	clock := logs.Clock{Today: t.now}
	var last time.Time
	for i := range records {
		if at := clock.Time(records[i].Text); !at.IsZero() {
			last = at
		}
		records[i].Time = last
	}
	for i := range records {
		record := &records[i]
		if record.Time = written.Add(record.Time.Sub(last)); t.now.Sub(record.Time) <= reread {
			t.add(record)
		}
	}
}
