// Package input turns what a person brings (pasted text, files, folders and a copy of a node's files) into a Snapshot.
package input

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/capture"
	"github.com/nodetriage/nodetriage/pkg/internal/input/paste"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/internal/sources"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// Options say what to read.
type Options struct {
	// Gathering's Root is the copy of the node's files, or nil.
	Gathering sources.Options
	// Paths are files and folders; "-" is Stdin. With none, the logs in the copy are read.
	Paths []string
	Stdin io.Reader
	// Watch wraps each stream, so that the caller can show how far it has been read. size is 0 if it is not known.
	Watch func(name string, stream io.Reader, size int64) io.Reader
}

// Result is a Snapshot to diagnose, or else the Capture that was the only input.
type Result struct {
	Snapshot *snapshot.Snapshot
	Capture  *capture.File
}

// Read reads all the input.
func Read(ctx context.Context, options Options) (Result, error) {
	root := options.Gathering.Root
	s := fromCopy(ctx, options.Gathering)
	in := files{Options: &options, text: paste.NewReader(options.Gathering.Codes, time.Now())}
	for _, path := range options.Paths {
		if err := in.readPath(ctx, path); err != nil {
			return Result{}, err
		}
	}
	if captures := in.text.Captures; len(captures) == 1 && in.text.Lines == 0 && root == nil {
		return Result{Capture: captures[0]}, nil
	} else if len(captures) > 0 {
		return Result{}, errors.New("a capture is a finished diagnosis: explain it alone, without other input")
	}
	if len(options.Paths) == 0 && !root.Live() {
		for _, name := range logsInCopy(root, &sources.Daemons.In(s).Value) {
			file, err := root.Open(name)
			if err == nil {
				err = errors.Join(in.readFile(ctx, name, file), file.Close())
			}
			in.skipOnError(name, err)
		}
	}
	addPasted(s, in.text)
	logs := report.Source{Name: "logs", OK: in.text.Lines > 0, Entries: in.text.Lines}
	if !logs.OK {
		logs.Error = "none were given, or found in the copy"
	}
	s.Sources = slices.Concat([]report.Source{logs}, in.skipped, s.Sources)
	return Result{Snapshot: s}, nil
}
