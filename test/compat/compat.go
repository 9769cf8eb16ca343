// Package compat holds the project to what its releases offered and stored.
//
// Each folder in testdata belongs to one release, and never changes. Its listings have one fact on a line.
// A test lists the facts that are true now, and every released one must be among them, so additions pass.
package compat

import (
	"embed"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed testdata
var releases embed.FS

var record = flag.String("record", "", "write the listings that this `folder` of a new release lacks")

// Check returns an error that names each fact in the listings, such as "*/codes.txt", that is not among facts.
func Check(listings string, facts []string) error {
	if *record != "" {
		return create(listings, facts)
	}
	names, err := fs.Glob(releases, path.Join("testdata", listings))
	if len(names) == 0 {
		return errors.Join(fmt.Errorf("no release has %s", listings), err)
	}
	var broken []error
	for _, name := range names {
		listing, err := releases.ReadFile(name)
		if err != nil {
			return err
		}
		for line := range strings.Lines(string(listing)) {
			if fact := strings.TrimSpace(line); !slices.Contains(facts, fact) {
				broken = append(broken, fmt.Errorf("%s no longer holds: %s", name, fact))
			}
		}
	}
	return errors.Join(broken...)
}

// create never replaces a listing.
func create(listings string, facts []string) error {
	release, name := path.Split(listings)
	if release != "*/" && release != filepath.Base(*record)+"/" {
		return nil
	}
	file, err := os.OpenFile(filepath.Join(*record, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, strings.Join(slices.Compact(slices.Sorted(slices.Values(facts))), "\n"))
	return errors.Join(err, file.Close())
}
