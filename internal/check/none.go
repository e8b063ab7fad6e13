package check

import (
	"context"
	"slices"

	"github.com/hexagram-cp/hexagram/explain"
	"github.com/hexagram-cp/hexagram/model"
)

// explainNone fills in the report on a puzzle with no solution.
func (c *checker) explainNone(ctx context.Context) error {
	m := c.puzzle.Shape.Model
	if c.Filled {
		c.Broken = NewClashes(c.puzzle.Shape).Find(c.puzzle)
	}
	err := c.findConflict(ctx, m, explain.Options{Clues: c.puzzle.Clues, Hard: c.rules()})
	if err != nil || len(c.Conflict) > 0 {
		return err
	}
	// No clue is to blame. In a model file that leaves the unlabelled constraints,
	// which can be named by their text.
	if labelled, ok := labelAll(m); ok {
		return c.findConflict(ctx, labelled, explain.Options{})
	}
	return nil
}

func (c *checker) findConflict(ctx context.Context, m *model.Model, o explain.Options) error {
	conflict, err := explain.FindConflict(ctx, c.strategy, m, o)
	c.Conflict = nil
	switch {
	case !conflict.Found:
		c.Open = "which clues conflict"
		return err
	case !conflict.Minimal:
		c.Open = "that each of these is needed for the conflict, nor which removals would give a solution"
	default:
		c.Open = "whether any other removal would give a solution"
	}
	c.Conflict = c.names(conflict.Members.Clues, conflict.Members.Labels)
	c.Fixes = c.names(conflict.Fixes.Clues, conflict.Fixes.Labels)
	return err
}

// labelAll returns m with a label on every constraint, and whether any lacked one.
func labelAll(m *model.Model) (*model.Model, bool) {
	labelled, lacked := m.CloneVars(), false
	for i, constraint := range m.Constraints() {
		lacked = lacked || m.Label(i) == ""
		labelled.AddLabeled(ruleName(m, i), constraint)
	}
	return labelled, lacked
}

func ruleName(m *model.Model, i int) string {
	if label := m.Label(i); label != "" {
		return label
	}
	return m.Describe(i)
}

// variablesOf returns the indices of the variables that c mentions, once each.
func variablesOf(c model.Constraint) []int {
	var vars []int
	for _, x := range c.Scope() {
		if !x.IsConst() {
			vars = append(vars, x.Index())
		}
	}
	slices.Sort(vars)
	return slices.Compact(vars)
}
