package input

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/nodetriage/nodetriage/pkg/internal/input/paste"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// maxSkipped bounds the files that a report names as not read.
const maxSkipped = 10

// files feeds files and folders to a paste.Reader.
type files struct {
	*Options
	text *paste.Reader
	// skipped are the files that were not read to their end, where that is no reason to stop.
	skipped  []report.Source
	failures int
}

func (in *files) readPath(ctx context.Context, path string) error {
	before := in.text.Lines
	name := path
	var err error
	switch info, statErr := os.Stat(path); {
	case path == "-":
		name = "standard input"
		err = in.text.Read(ctx, "stdin", in.Watch(name, in.Stdin, 0))
	case statErr != nil:
		err = statErr
	case info.IsDir():
		if err = in.readFolder(ctx, path); err == nil && in.text.Lines == before && len(in.text.Captures) == 0 {
			err = errors.New("it holds no text, gzip or journal file")
		}
	default:
		err = in.open(ctx, path)
	}
	// What a damaged file held before the damage is still worth a diagnosis.
	if in.text.Lines > before && !errors.Is(err, paste.ErrEmpty) || err == nil {
		in.skipOnError(name, err)
		return nil
	}
	return fmt.Errorf("cannot read %s: %w", name, withoutPath(err))
}

func (in *files) readFolder(ctx context.Context, folder string) error {
	// With the separator, a link to a folder is followed.
	return filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if info, statErr := os.Stat(path); statErr == nil && info.Mode().IsRegular() && info.Size() > 0 {
				err = in.open(ctx, path)
			}
		}
		in.skipOnError(path, err)
		return nil
	})
}

func (in *files) open(ctx context.Context, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return in.readFile(ctx, path, file)
}

func (in *files) readFile(ctx context.Context, name string, file *os.File) error {
	var size int64
	if info, err := file.Stat(); err == nil {
		size = info.Size()
	}
	signature := make([]byte, 8)
	if _, err := file.ReadAt(signature, 0); err == nil && bytes.Equal(signature, []byte("LPKSHHRH")) {
		return in.text.ReadJournal(ctx, name, file)
	}
	return in.text.Read(ctx, name, in.Watch(name, file, size))
}

func (in *files) skipOnError(name string, err error) {
	if err == nil {
		return
	}
	if in.failures++; in.failures <= maxSkipped {
		in.skipped = append(in.skipped, report.Source{Name: safetext.Line(name), Error: safetext.Line(withoutPath(err).Error())})
		return
	}
	in.skipped = append(in.skipped[:maxSkipped], report.Source{Name: "other files", Error: fmt.Sprintf("%d more could not be read", in.failures-maxSkipped)})
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
