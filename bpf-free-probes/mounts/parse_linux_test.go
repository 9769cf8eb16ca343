package mounts

import (
	"fmt"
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
	// byMountinfo says that the table is read once, by the library.
	byMountinfo bool
}

func oddTables() map[string]oddTable {
	plain := volumeLine("v", "- xfs /dev/sdb rw")
	overlay := func(size int) string { return volumeLine("v", "- overlay overlay lowerdir="+strings.Repeat("l", size)) }
	return map[string]oddTable{
		"plain":             {rootLine + plain, "v", "xfs", true},
		"no last newline":   {rootLine + strings.TrimSpace(plain), "v", "xfs", true},
		"CRLF":              {strings.ReplaceAll(rootLine+plain, "\n", "\r\n"), "v", "xfs", true},
		"no source":         {rootLine + volumeLine("v", "- tmpfs  rw"), "v", "tmpfs", true},
		"a dash as source":  {rootLine + volumeLine("v", "- tmpfs - rw"), "v", "tmpfs", true},
		"spaces in options": {rootLine + volumeLine("v", "- cifs //h/a rw,unc=My Old Docs"), "v", "cifs", true},
		"kernel's escapes":  {rootLine + volumeLine(`a\040\011\012\134x2d`, "- xfs b rw"), "a \t\n\\x2d", "xfs", true},
		"broken escapes":    {rootLine + volumeLine(`\777\08\`, "- xfs b rw"), `\777\08\`, "xfs", true},
		"many layers":       {rootLine + overlay(60<<10), "v", "overlay", true},
		"very many layers":  {rootLine + overlay(70<<10), "v", "overlay", false},
		"blank lines":       {"\n" + rootLine + "\r\n" + plain + "\n", "v", "xfs", false},
		"ends at the type":  {rootLine + volumeLine("v", "- xfs"), "v", "xfs", false},
		"no device":         {strings.Replace(rootLine, "8:1", "x", 1) + plain, "v", "xfs", false},
		"escaped UTF-8":     {rootLine + volumeLine(`\303\251`, "- xfs b rw"), "é", "xfs", false},
		"escaped escape":    {rootLine + volumeLine(`\134303`, "- xfs b rw"), `\303`, "xfs", false},
		"escaped type":      {rootLine + volumeLine("v", `- fuse.a\040b b rw`), "v", `fuse.a\040b`, false},
		"lines run on":      {rootLine + strings.TrimSpace(plain) + rootLine, "v", "xfs", false},
		"cut short":         {text: rootLine + plain[:30]},
		"only spaces":       {text: rootLine + "  \n"},
		"a dash as parent":  {text: "20 - 8:1 / / rw - ext4 a rw\n"},
		"a dash as root":    {text: "20 1 8:1 - / rw - ext4 a rw\n"},
		"a dash as target":  {text: "20 1 8:1 / - rw - ext4 a rw\n"},
		"a dash as options": {text: "20 1 8:1 / / - - ext4 a rw\n"},
	}
}

func TestOddTables(t *testing.T) {
	for name, table := range oddTables() {
		t.Run(name, func(t *testing.T) {
			if _, ok := parseWithMountinfo(strings.NewReader(table.text), podsDir); ok != table.byMountinfo {
				t.Errorf("read by mountinfo: %v", ok)
			}
			facts, err := parse(strings.NewReader(table.text), podsDir)
			if table.name == "" {
				if err == nil {
					t.Errorf("a damaged table gave %+v", facts)
				}
			} else if err != nil || facts.Total != 2 || len(facts.Volumes) != 1 || facts.Volumes[0].Name != table.name || facts.Volumes[0].FSType != table.fsType {
				t.Errorf("got %+v, %v", facts, err)
			}
		})
	}
}

func FuzzParsersAgree(f *testing.F) {
	for _, table := range oddTables() {
		f.Add(table.text)
	}
	own, err := os.ReadFile("/proc/self/mountinfo")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(own))
	f.Fuzz(func(t *testing.T, text string) {
		got, gotErr := parse(strings.NewReader(text), podsDir)
		want, wantErr := parsePortably(strings.NewReader(text), podsDir)
		// Only mountinfo undoes an escape in a type that no kernel writes, such as \141 for "a".
		for _, volumes := range [][]Volume{got.Volumes, want.Volumes} {
			for i := range volumes {
				volumes[i].FSType = string(unescape([]byte(volumes[i].FSType)))
			}
		}
		if !reflect.DeepEqual(got, want) || fmt.Sprint(gotErr) != fmt.Sprint(wantErr) {
			t.Errorf("on Linux: %+v, %v\nelsewhere: %+v, %v", got, gotErr, want, wantErr)
		}
	})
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
