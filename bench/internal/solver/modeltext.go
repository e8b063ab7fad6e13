package solver

import (
	"fmt"
	"strconv"

	"github.com/hexagram-cp/hexagram/bench/internal/workload"
	"github.com/hexagram-cp/hexagram/internal/puzzle"
	"github.com/hexagram-cp/hexagram/model"
)

// modelText is how Gecode and CP-SAT get the very model that our strategies do. A
// line is a letter and numbers. An operand is a variable's index, or -1 for none,
// and an offset. Relations and functions have the numbers of package model.
//
//	M                                     a new model
//	V (low high)...                       its next variable
//	A operand...                          all-different
//	L relation constant truth (coef x)... linear; truth is a variable, or -1
//	T width operand... cell...            table
//	E result index item...                element
//	F function result a b                 function
//	P (x value)...                        a puzzle: the model with these clues
type modelText []byte

func (k *Kit) modelFile(w *workload.Workload) (string, error) {
	return k.file(w, "model", func() ([]byte, error) {
		if w.Question == workload.Distinct || w.Question == workload.Generate {
			return nil, declined("it does not answer " + string(w.Question))
		}
		var t modelText
		var last *puzzle.Shape
		for _, p := range w.Puzzles {
			if _, ok := p.Shape.Model.Objective(); ok && !w.Question.Counts() {
				return nil, declined("the peers are given no objectives")
			}
			if p.Shape != last {
				if err := t.model(p.Shape.Model); err != nil {
					return nil, err
				}
			}
			var clues []int64
			for _, c := range p.Clues {
				clues = append(clues, int64(c.Var.Index()), c.Domain.Min())
			}
			t.line('P', clues)
			last = p.Shape
		}
		return t, nil
	})
}

func (t *modelText) line(letter byte, lists ...[]int64) {
	*t = append(*t, letter)
	for _, list := range lists {
		for _, n := range list {
			*t = strconv.AppendInt(append(*t, ' '), n, 10)
		}
	}
	*t = append(*t, '\n')
}

func (t *modelText) model(m *model.Model) error {
	t.line('M')
	for _, x := range m.Variables() {
		var ends []int64
		for lo, hi := range x.Domain().Intervals() {
			ends = append(ends, lo, hi)
		}
		t.line('V', ends)
	}
	for _, c := range m.Constraints() {
		switch c := c.(type) {
		case model.AllDifferentConstraint:
			t.line('A', operands(c.Operands...))
		case model.LinearConstraint:
			t.linear(c)
		case model.TableConstraint:
			if len(c.Operands) == 0 {
				return declined("a table has no columns")
			}
			t.line('T', append([][]int64{{int64(len(c.Operands))}, operands(c.Operands...)}, c.Rows...)...)
		case model.ElementConstraint:
			t.line('E', operands(c.Scope()...))
		case model.FunctionConstraint:
			t.line('F', []int64{int64(c.Func)}, operands(c.Result, c.A, c.B))
		default:
			return declined(fmt.Sprintf("the peers are not given %v", c))
		}
	}
	return nil
}

// linear moves constants and offsets to the right-hand side.
func (t *modelText) linear(c model.LinearConstraint) {
	var terms []int64
	for _, term := range c.Terms {
		c.Constant -= term.Coef * term.Operand.Offset()
		if !term.Operand.IsConst() {
			terms = append(terms, term.Coef, int64(term.Operand.Index()))
		}
	}
	truth := -1
	if c.Reified {
		truth = c.Truth.Index()
	}
	t.line('L', []int64{int64(c.Relation), c.Constant, int64(truth)}, terms)
}

func operands(xs ...model.Operand) []int64 {
	var numbers []int64
	for _, x := range xs {
		numbers = append(numbers, int64(x.Index()), x.Offset())
	}
	return numbers
}
