package compat

import (
	"cmp"
	"encoding/json"
	"go/types"
	"reflect"
	"strings"
	"testing"
)

// The types are read, not the output, since no one run prints every field and value.
func TestJSONFields(t *testing.T) {
	t.Parallel()
	scopes := map[string]*types.Scope{}
	for _, pkg := range load(t, "./pkg/report", "./pkg/internal/capture", "./pkg/internal/fleet") {
		scopes[pkg.Name] = pkg.Types.Scope()
	}
	var facts []string
	for document, root := range map[string]types.Object{
		"report":     scopes["report"].Lookup("Report"),
		"annotation": scopes["report"].Lookup("Annotation"),
		"capture":    scopes["capture"].Lookup("File"),
		"status":     scopes["fleet"].Lookup("Status"),
		"why":        scopes["fleet"].Lookup("Answer"),
	} {
		if root == nil {
			t.Fatalf("the type of %s has moved; name its new place here", document)
		}
		facts = append(facts, encoded(document, root.Type())...)
	}
	must(t, Check("*/json.txt", facts))
}

// encoded lists what encoding/json makes of a type.
func encoded(path string, kind types.Type) []string {
	if kind.String() == "time.Time" {
		return []string{path + " time"}
	}
	if types.NewMethodSet(types.NewPointer(kind)).Lookup(nil, "MarshalJSON") != nil {
		return []string{path + " encodes itself"}
	}
	switch under := kind.Underlying().(type) {
	case *types.Pointer:
		return encoded(path, under.Elem())
	case *types.Slice:
		return encoded(path+"[]", under.Elem())
	case *types.Struct:
		return fields(path, under)
	case *types.Basic:
		if under.Info()&types.IsInteger != 0 {
			return []string{path + " integer"}
		}
	}
	return append(enumerated(path, kind), path+" "+kind.Underlying().String())
}

func fields(path string, structure *types.Struct) (facts []string) {
	for i := range structure.NumFields() {
		field := structure.Field(i)
		name, options, _ := strings.Cut(reflect.StructTag(structure.Tag(i)).Get("json"), ",")
		switch {
		case field.Embedded() && name == "":
			facts = append(facts, encoded(path, field.Type())...)
		case field.Exported() && name != "-":
			inner := path + "." + cmp.Or(name, field.Name())
			if facts = append(facts, encoded(inner, field.Type())...); options == "" {
				facts = append(facts, inner+" is never left out")
			}
		}
	}
	return facts
}

// enumerated lists the constants of a named type.
func enumerated(path string, kind types.Type) (facts []string) {
	named, isNamed := types.Unalias(kind).(*types.Named)
	if !isNamed {
		return nil
	}
	scope := named.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		if constant, ok := scope.Lookup(name).(*types.Const); ok && types.Identical(constant.Type(), kind) {
			facts = append(facts, path+" may be "+constant.Val().ExactString())
		}
	}
	return facts
}

func decode[T any](t *testing.T, document []byte) (value T) {
	t.Helper()
	must(t, json.Unmarshal(document, &value))
	return value
}

func leaves(t *testing.T, root string, document []byte) []string {
	t.Helper()
	facts, err := Leaves(root, document)
	must(t, err)
	return facts
}
