package contract

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// Exports is the area of the Go names that another module can import.
var Exports = Area{Name: "exports"}

// OfModule adds to s every importable package of the module in a folder.
func (s Surface) OfModule(folder string) error {
	listed, err := packages.Load(&packages.Config{Dir: folder, Mode: packages.NeedName | packages.NeedFiles}, "./...")
	if err != nil {
		return err
	}
	var importable []string
	for _, p := range listed {
		if p.Name != "main" && len(p.GoFiles) > 0 && !slices.Contains(strings.Split(p.PkgPath, "/"), "internal") {
			importable = append(importable, p.PkgPath)
		}
	}
	loaded, err := packages.Load(&packages.Config{Dir: folder, Mode: packages.NeedName | packages.NeedTypes | packages.NeedModule}, importable...)
	for _, p := range loaded {
		if len(p.Errors) > 0 {
			return p.Errors[0]
		}
		s.ofPackage(p.Types, p.Module.Path)
	}
	return err
}

// exporter describes one package.
type exporter struct {
	Surface
	pkg    *types.Package
	module string
}

func (s Surface) ofPackage(pkg *types.Package, module string) {
	e := exporter{s, pkg, module}
	path := strings.TrimPrefix(pkg.Path(), module+"/")
	s[path] = "package " + pkg.Name()
	for _, name := range pkg.Scope().Names() {
		obj, name := pkg.Scope().Lookup(name), path+"."+name
		if !obj.Exported() {
			continue
		}
		switch obj := obj.(type) {
		case *types.Const:
			s[name] = fmt.Sprintf("const %s = %s", e.spell(obj.Type()), obj.Val().ExactString())
		case *types.Var:
			s[name] = "var " + e.spell(obj.Type())
		case *types.Func:
			s[name] = "func" + e.parameters(obj.Signature().TypeParams()) + strings.TrimPrefix(e.spell(obj.Type()), "func")
		case *types.TypeName:
			e.addType(name, obj)
		}
	}
}

func (e exporter) addType(name string, obj *types.TypeName) {
	named, isNamed := obj.Type().(*types.Named)
	if !isNamed {
		e.Surface[name] = "type = " + e.spell(types.Unalias(obj.Type()))
		return
	}
	head := "type" + e.parameters(named.TypeParams()) + " "
	switch inner := named.Underlying().(type) {
	case *types.Interface:
		// All of it is one promise, since a further method breaks whoever implements it.
		e.Surface[name] = head + e.spell(inner)
		return
	case *types.Struct:
		e.Surface[name] = head + "struct"
		e.addFields(name, inner)
		if types.Comparable(named) {
			e.Surface[name+" =="] = "comparable"
		}
	default:
		e.Surface[name] = head + e.spell(inner)
	}
	onValue := types.NewMethodSet(named)
	for method := range types.NewMethodSet(types.NewPointer(named)).Methods() {
		// What another module's embedded type brings is that module's promise.
		if m := method.Obj(); m.Exported() && m.Pkg() != nil && strings.HasPrefix(m.Pkg().Path(), e.module) {
			receiver := "pointer method"
			if onValue.Lookup(m.Pkg(), m.Name()) != nil {
				receiver = "method"
			}
			e.Surface[name+"."+m.Name()] = receiver + strings.TrimPrefix(e.spell(method.Type()), "func")
		}
	}
}

func (e exporter) addFields(name string, of *types.Struct) {
	for field := range of.Fields() {
		inner, isStruct := field.Type().Underlying().(*types.Struct)
		switch {
		case field.Exported() && field.Embedded():
			e.Surface[name+"."+field.Name()] = "embedded " + e.spell(field.Type())
		case field.Exported():
			e.Surface[name+"."+field.Name()] = "field " + e.spell(field.Type())
		case field.Embedded() && isStruct:
			e.addFields(name, inner)
		}
	}
}

func (e exporter) parameters(list *types.TypeParamList) string {
	var all []string
	for parameter := range list.TypeParams() {
		all = append(all, parameter.Obj().Name()+" "+e.spell(parameter.Constraint()))
	}
	if all == nil {
		return ""
	}
	return "[" + strings.Join(all, ", ") + "]"
}

func (e exporter) spell(t types.Type) string {
	return types.TypeString(anonymous(t), func(other *types.Package) string {
		if other == e.pkg {
			return ""
		}
		return strings.TrimPrefix(other.Path(), e.module+"/")
	})
}

// anonymous drops the names of parameters and results, on which no caller depends.
func anonymous(t types.Type) types.Type {
	switch t := t.(type) {
	case *types.Signature:
		strip := func(tuple *types.Tuple) *types.Tuple {
			var all []*types.Var
			for v := range tuple.Variables() {
				all = append(all, types.NewParam(v.Pos(), v.Pkg(), "", anonymous(v.Type())))
			}
			return types.NewTuple(all...)
		}
		return types.NewSignatureType(nil, nil, nil, strip(t.Params()), strip(t.Results()), t.Variadic())
	case *types.Interface:
		if t.NumExplicitMethods() == 0 {
			return t
		}
		var methods []*types.Func
		for m := range t.ExplicitMethods() {
			signature, _ := anonymous(m.Type()).(*types.Signature)
			methods = append(methods, types.NewFunc(m.Pos(), m.Pkg(), m.Name(), signature))
		}
		return types.NewInterfaceType(methods, slices.Collect(t.EmbeddedTypes()))
	}
	return t
}
