package compat

import (
	"fmt"
	"go/types"
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const module = "github.com/nodetriage/nodetriage/"

// load reads packages' types from the compiler's output. The flags are the Makefile's, to share its build cache.
func load(t *testing.T, patterns ...string) []*packages.Package {
	loaded, err := packages.Load(&packages.Config{
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedTypes, Dir: "../..",
		Env: append(os.Environ(), "CGO_ENABLED=0"), BuildFlags: []string{"-trimpath", "-tags=grpcnotrace"},
	}, patterns...)
	must(t, err)
	for _, pkg := range loaded {
		if len(pkg.Errors) > 0 {
			t.Fatal(pkg.Errors)
		}
		for _, file := range pkg.GoFiles {
			read(t, file) // go test drops a cached result only for files that the test itself has opened
		}
	}
	return loaded
}

func TestGoAPI(t *testing.T) {
	t.Parallel()
	var facts []string
	for _, pkg := range load(t, "./cmd/...", "./pkg/...", "./bpf-free-probes/...") {
		name := strings.TrimPrefix(pkg.PkgPath, module)
		if strings.Contains(name, "/internal/") {
			continue
		}
		facts = append(facts, name+": package "+pkg.Name)
		for _, identifier := range pkg.Types.Scope().Names() {
			if object := pkg.Types.Scope().Lookup(identifier); object.Exported() {
				for _, fact := range (api{pkg.Types}).describe(object) {
					facts = append(facts, name+": "+fact)
				}
			}
		}
	}
	must(t, Check("*/api.txt", facts))
}

// api words the declarations of one package.
type api struct{ pkg *types.Package }

func (a api) describe(object types.Object) []string {
	name, kind := object.Name(), a.spell(object.Type())
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %s", name, kind, object.Val().ExactString())}
	case *types.Func:
		return []string{"func " + name + strings.TrimPrefix(kind, "func")}
	case *types.TypeName:
		return append(a.shape(name, object.Type()), a.methods(name, object.Type())...)
	default:
		return []string{"var " + name + " " + kind}
	}
}

// shape gives a struct a fact for each field, so that one may be added. An interface is one fact, so that no method may.
func (a api) shape(name string, of types.Type) []string {
	declared := "type " + name + strings.TrimPrefix(a.spell(of), name) // with its type parameters
	structure, isStruct := of.Underlying().(*types.Struct)
	if !isStruct {
		return []string{declared + " " + a.spell(of.Underlying())}
	}
	facts := []string{declared + " struct"}
	for i := range structure.NumFields() {
		field := structure.Field(i)
		if !field.Exported() {
			continue
		}
		fact := fmt.Sprintf("field %s.%s %s", name, field.Name(), a.spell(field.Type()))
		if field.Embedded() {
			fact += " embedded"
		}
		if facts = append(facts, fact); structure.Tag(i) != "" {
			facts = append(facts, fmt.Sprintf("field %s.%s tag %s", name, field.Name(), structure.Tag(i)))
		}
	}
	return facts
}

func (a api) methods(name string, of types.Type) (facts []string) {
	for receiver, kind := range map[string]types.Type{name: of, "*" + name: types.NewPointer(of)} {
		for method := range types.NewMethodSet(kind).Methods() {
			if method.Obj().Exported() {
				facts = append(facts, fmt.Sprintf("method (%s) %s%s", receiver, method.Obj().Name(), strings.TrimPrefix(a.spell(method.Type()), "func")))
			}
		}
	}
	return facts
}

func (a api) spell(kind types.Type) string {
	return strings.ReplaceAll(types.TypeString(unnamed(kind), types.RelativeTo(a.pkg)), module, "")
}

// unnamed drops the names of parameters and results, on which no caller depends.
func unnamed(kind types.Type) types.Type {
	signature, isFunc := kind.(*types.Signature)
	if !isFunc || signature.TypeParams().Len() > 0 { // type parameters cannot be bound to a second signature
		return kind
	}
	strip := func(tuple *types.Tuple) *types.Tuple {
		var stripped []*types.Var
		for variable := range tuple.Variables() {
			stripped = append(stripped, types.NewParam(0, nil, "", unnamed(variable.Type())))
		}
		return types.NewTuple(stripped...)
	}
	return types.NewSignatureType(nil, nil, nil, strip(signature.Params()), strip(signature.Results()), signature.Variadic())
}
