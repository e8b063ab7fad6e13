package model

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// maxTableTrials limits the rows that TableFunc offers to its predicate.
const maxTableTrials = 10_000_000

// Bool declares a variable with the values 0, for false, and 1, for true.
func (m *Model) Bool(name string) Operand { return m.Var(name, Range(0, 1)) }

// Bools declares n Boolean variables, named as by [Model.Vars].
func (m *Model) Bools(prefix string, n int) []Operand { return m.Vars(prefix, n, Range(0, 1)) }

// Clause requires one of positive to be true or one of negative to be false.
// Each operand must be Boolean.
func Clause(positive, negative []Operand) LinearConstraint {
	c := Sum(positive...).Minus(negative...).Ge(1 - int64(len(negative)))
	for _, x := range slices.Concat(positive, negative) {
		if lo, hi := x.bounds(); lo < 0 || hi > 1 {
			c.err = fmt.Errorf("%v is not Boolean: its values are %v", x, x.Domain())
		}
	}
	return c
}

// Or requires at least one of the Booleans to be true.
func Or(booleans ...Operand) LinearConstraint { return Clause(booleans, nil) }

// Implies requires the Boolean q to be true if the Boolean p is. With
// [Model.Holds] it joins comparisons:
//
//	m.Add(model.Implies(m.Holds(model.Less(a, b)), m.Holds(model.Sum(c).Eq(3))))
func Implies(p, q Operand) LinearConstraint { return Clause([]Operand{q}, []Operand{p}) }

// Holds declares a Boolean that is true exactly when c holds. The new variable
// is named _N and is decided by earlier ones, so it changes neither the number
// of solutions nor their order.
func (m *Model) Holds(c LinearConstraint) Operand {
	for n := len(m.vars); ; n++ {
		name := "_" + strconv.Itoa(n)
		if _, taken := m.byName[name]; !taken {
			truth := m.Bool(name)
			m.Add(c.Iff(truth))
			return truth
		}
	}
}

// Not declares a Boolean, as [Model.Holds] does, that is true exactly when p
// is 0.
func (m *Model) Not(p Operand) Operand { return m.Holds(Sum(p).Eq(0)) }

// CountEqual returns how many of the operands equal v. It declares a Boolean
// for each, as [Model.Holds] does.
func (m *Model) CountEqual(operands []Operand, v int64) Expr {
	matches := make([]Operand, len(operands))
	for i, x := range operands {
		matches[i] = m.Holds(Sum(x).Eq(v))
	}
	return Sum(matches...)
}

// Total declares a variable that equals e, such as a cost to minimise. Its domain
// spans every value that e can take, and it is decided by earlier variables, so it
// changes neither the number of solutions nor their order.
func (m *Model) Total(name string, e Expr) Operand {
	var least, most int64
	for _, t := range e.allTerms() {
		lo, hi := t.Operand.bounds()
		least += min(t.Coef*lo, t.Coef*hi)
		most += max(t.Coef*lo, t.Coef*hi)
	}
	if e.Eq(0).couldOverflow() {
		least, most = 0, 0 // they may have wrapped, and Add refuses the sum
	}
	total := m.Var(name, Range(least, most))
	m.Add(e.Minus(total).Eq(0))
	return total
}

// TableFunc returns the table of the rows that allowed accepts. It calls
// allowed at once, with a borrowed row, for each combination of the operands'
// values. More than ten million combinations is an error when the table is
// added.
func TableFunc(operands []Operand, allowed func(row []int64) bool) TableConstraint {
	table := Table(operands, nil)
	if allowed == nil {
		table.err = errors.New("the predicate of TableFunc is nil")
		return table
	}
	domains := make([]Domain, len(operands))
	for i, x := range operands {
		if domains[i] = x.Domain(); domains[i].IsEmpty() {
			return table
		}
	}
	trials := uint64(1)
	for _, d := range domains {
		if trials *= min(d.Size(), maxTableTrials+1); trials > maxTableTrials {
			table.err = fmt.Errorf("TableFunc would try more rows than its limit of %d", maxTableTrials)
			return table
		}
	}
	row, lent := make([]int64, len(operands)), make([]int64, len(operands))
	var fill func(i int)
	fill = func(i int) {
		if i == len(row) {
			if copy(lent, row); allowed(lent) {
				table.Rows = append(table.Rows, slices.Clone(row))
			}
			return
		}
		for row[i] = range domains[i].All() {
			if len(table.Rows)*len(row) > maxTableCells {
				return // Add refuses what is there already
			}
			fill(i + 1)
		}
	}
	fill(0)
	return table
}
