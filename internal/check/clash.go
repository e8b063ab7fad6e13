package check

import (
	"slices"
	"strings"

	"github.com/hexagram-cp/hexagram/internal/puzzle"
	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/verify"
)

// Clashes finds the rules that clues break on their face, with no search. It
// serves the puzzles of one shape, on one goroutine.
type Clashes struct {
	model  *model.Model
	vars   [][]int // by constraint
	given  []bool  // by variable
	values model.Solution
}

// NewClashes prepares for the puzzles of a shape.
func NewClashes(shape *puzzle.Shape) *Clashes {
	n := len(shape.Model.Variables())
	c := &Clashes{model: shape.Model, given: make([]bool, n), values: make(model.Solution, n)}
	for _, constraint := range shape.Model.Constraints() {
		c.vars = append(c.vars, variablesOf(constraint))
	}
	return c
}

// Find returns a line for each broken rule: its name, and the clues that break it.
func (c *Clashes) Find(p puzzle.Puzzle) []string {
	clear(c.given)
	for _, clue := range p.Clues {
		c.given[clue.Var.Index()], c.values[clue.Var.Index()] = true, clue.Domain.Min()
	}
	var lines []string
	for i, constraint := range c.model.Constraints() {
		var culprits []int
		if distinct, ok := constraint.(model.AllDifferentConstraint); ok {
			culprits = c.repeats(distinct.Operands)
		} else if !slices.ContainsFunc(c.vars[i], func(v int) bool { return !c.given[v] }) && !verify.Holds(constraint, c.values) {
			culprits = c.vars[i]
		}
		if len(culprits) == 0 {
			continue
		}
		names := make([]string, len(culprits))
		for j, v := range culprits {
			names[j] = clueName(p, c.model.Variables()[v].Is(c.values[v]))
		}
		lines = append(lines, ruleName(c.model, i)+": "+strings.Join(names, "; "))
	}
	return lines
}

// repeats returns the given variables whose operands share a value with another.
func (c *Clashes) repeats(operands []model.Operand) []int {
	var culprits []int
	for i, x := range operands {
		if x.IsConst() || !c.given[x.Index()] {
			continue
		}
		for j, y := range operands {
			if i != j && (y.IsConst() || c.given[y.Index()]) && c.values.Value(x) == c.values.Value(y) {
				culprits = append(culprits, x.Index())
				break
			}
		}
	}
	return culprits
}
