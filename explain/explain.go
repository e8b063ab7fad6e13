// Package explain says why a model has no solution, in terms of its clues and of
// the labels given to [model.Model.AddLabeled].
package explain

import (
	"context"
	"fmt"
	"slices"

	"github.com/hexagram-cp/hexagram/internal/relax"
	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

// Options add clues to a model, and say what may not be blamed.
type Options struct {
	// Clues hold beside the model. Each may be blamed.
	Clues []model.Clue
	// Hard lists labels of the model that are never blamed. Their constraints
	// always hold, as do those without a label.
	Hard []string
}

// Items are some clues and some labels, each in the order first given.
type Items struct {
	Clues  []model.Clue // from Options.Clues
	Labels []string     // from the model
}

// A Conflict explains the lack of a solution.
type Conflict struct {
	// Found reports that a conflict was found: there is no solution.
	Found bool
	// Members cannot all hold. There are none if the hard and unlabelled
	// constraints have no solution by themselves.
	Members Items
	// Minimal reports that without any one member, the others can all hold.
	Minimal bool
	// Fixes lists each item whose removal, alone, gives the whole problem a
	// solution. It is empty if there are several separate faults.
	Fixes Items
}

// FindConflict looks for a minimal set of clues and labels that cannot all hold.
// The answer is the same for every strategy, and the objective is ignored.
//
// Beside an error it returns what is proved: if Found, the members do conflict
// and each fix works, but there may be more fixes.
func FindConflict(ctx context.Context, strategy strategies.Strategy, m *model.Model, o Options) (Conflict, error) {
	if err := m.Err(); err != nil {
		return Conflict{}, err
	}
	if err := checkLabels(m, o.Hard); err != nil {
		return Conflict{}, err
	}
	f := finder{relax.New(strategy, m, o.Clues, o.Hard)}
	members := f.All()
	if solvable, err := f.Solvable(ctx, members); solvable || err != nil {
		return Conflict{}, err
	}
	err := f.drop(ctx, members, 0, len(members))
	c := Conflict{Found: true, Members: f.items(members), Minimal: err == nil}
	if err != nil {
		return c, err
	}
	fixes, err := f.fixes(ctx, members)
	c.Fixes = f.items(fixes)
	return c, err
}

// checkLabels refuses a label that m lacks, which is most likely misspelt.
func checkLabels(m *model.Model, labels []string) error {
	known := map[string]bool{"": true}
	for i := range m.Constraints() {
		known[m.Label(i)] = true
	}
	for _, label := range labels {
		if !known[label] {
			return fmt.Errorf("the hard label %q is on no constraint of the model", label)
		}
	}
	return nil
}

type finder struct{ *relax.Set }

func (f finder) items(keep []bool) Items {
	clues, labels := f.Members(keep)
	return Items{Clues: clues, Labels: labels}
}

// drop clears each of keep[lo:hi] that the conflict does not need. It tries them
// all at once and then each half, so k members among n cost O(k log n) searches.
//
// Invariant: the members kept have no solution.
func (f finder) drop(ctx context.Context, keep []bool, lo, hi int) error {
	if lo == hi {
		return nil
	}
	fewer := slices.Clone(keep)
	clear(fewer[lo:hi])
	switch solvable, err := f.Solvable(ctx, fewer); {
	case err != nil:
		return err
	case !solvable:
		copy(keep, fewer)
		return nil
	case hi-lo == 1:
		return nil
	}
	middle := (lo + hi) / 2
	if err := f.drop(ctx, keep, middle, hi); err != nil {
		return err
	}
	return f.drop(ctx, keep, lo, middle)
}

// fixes tries the whole problem without each member of a conflict. Nothing else
// can be a fix, as it would leave that conflict standing.
func (f finder) fixes(ctx context.Context, members []bool) ([]bool, error) {
	fixes := make([]bool, len(members))
	for i, member := range members {
		if !member {
			continue
		}
		others := f.All()
		others[i] = false
		solvable, err := f.Solvable(ctx, others)
		if err != nil {
			return fixes, err
		}
		fixes[i] = solvable
	}
	return fixes, nil
}
