package mounts

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime"
	"strings"
	"testing"
)

const (
	podsDir  = "/k/pods/"
	rootLine = "20 1 8:1 / / rw shared:1 master:2 - ext4 /dev/sda1 rw\n"
)

func volumeLine(name, rest string) string {
	return "21 20 0:40 / /k/pods/a/volumes/kubernetes.io~csi/" + name + " rw " + rest + "\n"
}

// oddTable has a root and one volume, unless it is damaged.
type oddTable struct {
	text         string
	name, fsType string
}

func oddTables() map[string]oddTable {
	plain := volumeLine("v", "- xfs /dev/sdb rw")
	overlay := func(size int) string { return volumeLine("v", "- overlay overlay lowerdir="+strings.Repeat("l", size)) }
	return map[string]oddTable{
		"plain":             {rootLine + plain, "v", "xfs"},
		"no last newline":   {rootLine + strings.TrimSpace(plain), "v", "xfs"},
		"CRLF":              {strings.ReplaceAll(rootLine+plain, "\n", "\r\n"), "v", "xfs"},
		"no source":         {rootLine + volumeLine("v", "- tmpfs  rw"), "v", "tmpfs"},
		"a dash as source":  {rootLine + volumeLine("v", "- tmpfs - rw"), "v", "tmpfs"},
		"spaces in options": {rootLine + volumeLine("v", "- cifs //h/a rw,unc=My Old Docs"), "v", "cifs"},
		"kernel's escapes":  {rootLine + volumeLine(`a\040\011\012\134x2d`, "- xfs b rw"), "a \t\n\\x2d", "xfs"},
		"broken escapes":    {rootLine + volumeLine(`\777\08\`, "- xfs b rw"), `\777\08\`, "xfs"},
		"many layers":       {rootLine + overlay(60<<10), "v", "overlay"},
		"very many layers":  {rootLine + overlay(70<<10), "v", "overlay"},
		"blank lines":       {"\n" + rootLine + "\r\n" + plain + "\n", "v", "xfs"},
		"cut short":         {text: rootLine + plain[:30]},
		"only spaces":       {text: rootLine + "  \n"},
	}
}

func TestBothParsersReadOddTables(t *testing.T) {
	for parser, read := range map[string]func(io.Reader, string) (Facts, error){"mountinfo": parse, "portable": parsePortably} {
		for name, table := range oddTables() {
			facts, err := read(strings.NewReader(table.text), podsDir)
			if table.name == "" {
				if err == nil {
					t.Errorf("%s, %s: a damaged table gave %+v", parser, name, facts)
				}
			} else if err != nil || facts.Total != 2 || len(facts.Volumes) != 1 || facts.Volumes[0].Name != table.name || facts.Volumes[0].FSType != table.fsType {
				t.Errorf("%s, %s: got %+v, %v", parser, name, facts, err)
			}
		}
	}
}

func TestBothParsersAgreeOnTheKernelsTable(t *testing.T) {
	table, err := os.ReadFile("/proc/self/mountinfo")
	if err != nil {
		t.Fatal(err)
	}
	got, gotErr := parse(bytes.NewReader(table), podsDir)
	want, wantErr := parsePortably(bytes.NewReader(table), podsDir)
	if err := errors.Join(gotErr, wantErr); err != nil || got.Total == 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("on Linux: %+v\nelsewhere: %+v\n%v", got, want, err)
	}
}

func TestVolumesDoNotKeepTheirLines(t *testing.T) {
	var table strings.Builder
	for i := range 200 {
		table.WriteString(volumeLine(fmt.Sprint(i), "- overlay overlay "+strings.Repeat("l", 50<<10)))
	}
	live := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before := live()
	facts, err := parse(strings.NewReader(table.String()), podsDir)
	if kept := live() - before; err != nil || len(facts.Volumes) != 200 || kept > table.Len()/10 {
		t.Errorf("%d volumes keep %d of %d bytes, %v", len(facts.Volumes), kept, table.Len(), err)
	}
	runtime.KeepAlive(facts.Volumes)
}
