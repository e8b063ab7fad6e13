package flatzinc

import (
	"fmt"
	"slices"
	"strings"
)

// An argType is the type of a builtin's argument, or of a declared value.
type argType uint8

const (
	isFixed argType = 1 << iota
	isBool
	isArray
	isSet

	varInt   argType = 0 // a Boolean will do for one
	varBool          = isBool
	varInts          = isArray
	varBools         = isArray | isBool
	parInt           = isFixed
	parInts          = isFixed | isArray
	parBools         = isFixed | isArray | isBool
	parSet           = isFixed | isSet
)

func scalarType(variable, boolean bool) argType {
	var t argType
	if !variable {
		t |= isFixed
	}
	if boolean {
		t |= isBool
	}
	return t
}

func (t argType) array() argType { return t | isArray }

func (t argType) admits(e expr) bool {
	misfit := func(x term) bool { return t&isFixed != 0 && !x.isConst() || t&isBool != 0 && !x.boolean }
	switch {
	case t&isSet != 0:
		return e.kind == setExpr
	case t&isArray != 0:
		return e.kind == scalarsExpr && !slices.ContainsFunc(e.terms, misfit)
	}
	return e.kind == scalarExpr && !misfit(e.term)
}

// String returns the type as FlatZinc spells it.
func (t argType) String() string {
	text := "int"
	switch {
	case t&isSet != 0:
		text = "set of int"
	case t&isBool != 0:
		text = "bool"
	}
	if t&isFixed == 0 {
		text = "var " + text
	}
	if t&isArray != 0 {
		text = "array of " + text
	}
	return "of type " + text
}

// A form is a builtin with one number of arguments.
type form struct {
	args []argType
	// lower adds the constraint to the draft, or says why the arguments, which
	// have the right types, do not go together.
	lower func(d *draft, args []expr) error
}

// maxArity is more than any form's number of arguments.
const maxArity = 8

// lower checks p.args against the builtin's forms, and adds the constraint.
func (p *parser) lower(at position, forms []form) {
	name := p.origin.name
	i := slices.IndexFunc(forms, func(f form) bool { return len(f.args) == len(p.args) })
	if i < 0 {
		p.failAt(at, "%s takes %d arguments, not %d", name, len(forms[0].args), len(p.args))
		return
	}
	for k, arg := range p.args {
		if want := forms[i].args[k]; arg.kind == floatExpr {
			p.failAt(arg.at, "argument %d of %s is a float, and floats are not supported", k+1, name)
		} else if !want.admits(arg) {
			p.failAt(arg.at, "argument %d of %s must be %v", k+1, name, want)
		}
	}
	if p.err != nil {
		return
	}
	if err := forms[i].lower(p.draft, p.args); err != nil {
		p.failAt(at, "%s: %v", name, err)
	}
}

// unsupported says why a predicate is refused.
func unsupported(name string) string {
	if strings.Contains(name, "float") {
		return fmt.Sprintf("%s is a constraint on floats, and floats are not supported", name)
	}
	return fmt.Sprintf("unknown predicate %s; compile the model with minizinc --solver hexagram", name)
}
