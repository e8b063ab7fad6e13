package model

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
)

// A Relation compares a sum with a constant.
type Relation int

// The relations =, ≠, <, ≤, > and ≥.
const (
	Eq Relation = iota
	Ne
	Lt
	Le
	Gt
	Ge
)

// A Term is a coefficient times an operand.
type Term struct {
	Coef    int64   // may be negative or 0
	Operand Operand // what it multiplies
}

// A LinearConstraint compares the sum of its terms with a constant. The terms
// are as the user wrote them: variables may repeat, coefficients may be zero,
// and operands may be constants or have offsets.
//
// A model admits it only if |Constant| + Σ |Coef|·(|variable| + |offset|) stays
// below 2⁶³-1 for all values. So any partial sum, moved to either side, negated
// or changed by 1, fits an int64. The width of a sum's range may not.
type LinearConstraint struct {
	Terms    []Term   // the left side
	Relation Relation // between the sides
	Constant int64    // the right side

	// If Reified is set, the comparison need not hold. Instead Truth, a
	// variable with values in 0..1 and no offset, is 1 exactly when it does.
	Reified bool
	Truth   Operand // ignored unless Reified

	err error // from a helper, reported by Add
}

// Iff returns the constraint that the 0/1 variable truth is 1 exactly when c
// holds.
func (c LinearConstraint) Iff(truth Operand) LinearConstraint {
	if c.Reified {
		c.err = fmt.Errorf("it is already tied to %v", c.Truth)
	}
	c.Reified, c.Truth = true, truth
	return c
}

// Scope returns the operand of each term, and then Truth if c is reified.
func (c LinearConstraint) Scope() []Operand {
	scope := make([]Operand, len(c.Terms), len(c.Terms)+1)
	for i, t := range c.Terms {
		scope[i] = t.Operand
	}
	if c.Reified {
		scope = append(scope, c.Truth)
	}
	return scope
}

func (c LinearConstraint) clone() Constraint {
	c.Terms = slices.Clone(c.Terms)
	if !c.Reified {
		c.Truth = Operand{}
	}
	return c
}

// An Expr is an immutable weighted sum of operands. Comparing it with a constant
// gives a constraint. The zero Expr is the empty sum.
type Expr struct {
	before *Expr // the terms that precede these; a chain, so that extending a sum copies nothing
	terms  []Term
	err    error
}

// Sum returns the sum of the operands.
func Sum(operands ...Operand) Expr { return Expr{}.Plus(operands...) }

// WeightedSum returns the sum of coefs[i] * operands[i].
func WeightedSum(coefs []int64, operands []Operand) Expr {
	if len(coefs) != len(operands) {
		return Expr{err: fmt.Errorf("WeightedSum has %d coefficients for %d operands", len(coefs), len(operands))}
	}
	e := Sum(operands...)
	for i, k := range coefs {
		e.terms[i].Coef = k
	}
	return e
}

// Plus returns e with each operand added.
func (e Expr) Plus(operands ...Operand) Expr { return e.PlusTimes(1, operands...) }

// Minus returns e with each operand subtracted.
func (e Expr) Minus(operands ...Operand) Expr { return e.PlusTimes(-1, operands...) }

// PlusTimes returns e with coef times each operand added.
func (e Expr) PlusTimes(coef int64, operands ...Operand) Expr {
	terms := make([]Term, len(operands))
	for i, x := range operands {
		terms[i] = Term{Coef: coef, Operand: x}
	}
	return Expr{before: &e, terms: terms, err: e.err}
}

// PlusExpr returns e with coef times the sum f added. With -1 it compares two
// sums: e.PlusExpr(-1, f).Le(0) requires e ≤ f.
func (e Expr) PlusExpr(coef int64, f Expr) Expr {
	sum := Expr{before: &e, terms: f.allTerms(), err: cmp.Or(e.err, f.err)}
	for i, t := range sum.terms {
		if over, size := bits.Mul64(abs(coef), abs(t.Coef)); over != 0 || size > math.MaxInt64 {
			sum.err = cmp.Or(sum.err, fmt.Errorf("%d times the coefficient %d of %v overflows 64 bits", coef, t.Coef, t.Operand))
			break
		}
		sum.terms[i].Coef *= coef
	}
	return sum
}

// Eq requires e = k.
func (e Expr) Eq(k int64) LinearConstraint { return e.compare(Eq, k) }

// Ne requires e ≠ k.
func (e Expr) Ne(k int64) LinearConstraint { return e.compare(Ne, k) }

// Lt requires e < k.
func (e Expr) Lt(k int64) LinearConstraint { return e.compare(Lt, k) }

// Le requires e ≤ k.
func (e Expr) Le(k int64) LinearConstraint { return e.compare(Le, k) }

// Gt requires e > k.
func (e Expr) Gt(k int64) LinearConstraint { return e.compare(Gt, k) }

// Ge requires e ≥ k.
func (e Expr) Ge(k int64) LinearConstraint { return e.compare(Ge, k) }

func (e Expr) compare(r Relation, k int64) LinearConstraint {
	return LinearConstraint{Terms: e.allTerms(), Relation: r, Constant: k, err: e.err}
}

// allTerms returns the terms of e in a new slice.
func (e Expr) allTerms() []Term {
	var parts [][]Term
	for p := &e; p != nil; p = p.before {
		parts = append(parts, p.terms)
	}
	slices.Reverse(parts)
	return slices.Concat(parts...)
}

// Equal requires a = b.
func Equal(a, b Operand) LinearConstraint { return Sum(a).Minus(b).Eq(0) }

// NotEqual requires a ≠ b.
func NotEqual(a, b Operand) LinearConstraint { return Sum(a).Minus(b).Ne(0) }

// Less requires a < b.
func Less(a, b Operand) LinearConstraint { return Sum(a).Minus(b).Lt(0) }

// LessEqual requires a ≤ b.
func LessEqual(a, b Operand) LinearConstraint { return Sum(a).Minus(b).Le(0) }
