package strategies

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/hexagram-cp/hexagram/model"
)

// sortValues limits the values that a sorted enumeration holds at once.
const sortValues = 1 << 19

// A walk is one enumeration in progress.
type walk struct {
	*Session
	vars      []model.Operand // those that tell solutions apart, in declaration order
	projected bool            // whether vars leaves any variable out
	limit     uint64
	visit     func(model.Solution) bool
	visited   uint64
	done      bool // the limit is reached, or visit returned false
}

// each visits the solutions of r as q's Over, Limit and Sorted ask.
func (s *Session) each(ctx context.Context, r Request, q Query, visit func(model.Solution) bool) (Result, error) {
	w := walk{Session: s, vars: s.telling(q.Over), limit: q.Limit, visit: visit}
	w.projected = len(w.vars) < len(s.model.Variables())
	r.Limit = q.Limit
	var err error
	if q.Sorted {
		err = w.sorted(ctx, r)
	} else {
		err = w.unsorted(ctx, r, w.emit)
	}
	return Result{Found: w.visited > 0, Count: new(big.Int).SetUint64(w.visited), Limited: w.done}, err
}

// telling returns the variables that tell solutions apart, in declaration order.
func (s *Session) telling(over []model.Operand) []model.Operand {
	if over == nil {
		return s.model.Variables()
	}
	vars := slices.Clone(over)
	slices.SortFunc(vars, func(a, b model.Operand) int { return cmp.Compare(a.Index(), b.Index()) })
	return slices.Compact(vars)
}

// emit hands a solution to the caller, and reports whether more are wanted.
func (w *walk) emit(s model.Solution) bool {
	w.visited++
	w.done = !w.visit(s) || w.visited == w.limit
	return !w.done
}

// unsorted visits one solution of r for each assignment to w.vars.
func (w *walk) unsorted(ctx context.Context, r Request, visit func(model.Solution) bool) error {
	if !w.projected {
		return w.checked(ctx, r, w.solver.Enumerate, visit)
	}
	if solver, ok := w.solver.(ProjectingSolver); ok {
		return w.checked(ctx, r, func(ctx context.Context, r Request, visit func(model.Solution) bool) error {
			return solver.EnumerateOver(ctx, r, w.vars, visit)
		}, visit)
	}
	// Take a witness, and cut the rest of its part into parts that exclude it.
	// No solution is remembered, and none is met twice.
	for parts := []Request{r}; len(parts) > 0; {
		part := parts[len(parts)-1]
		found, err := w.witness(ctx, part)
		if err != nil || found.Found && !visit(found.Solution) {
			return err
		}
		parts = parts[:len(parts)-1]
		if found.Found {
			parts = w.appendRest(parts, part, found.Solution, model.Domain.Without)
		}
	}
	return nil
}

// appendRest appends one part of r per variable: the solutions that first differ
// from s there, by taking a value that others returns. The parts are disjoint,
// and the last appended agrees with s the longest.
func (w *walk) appendRest(parts []Request, r Request, s model.Solution, others func(model.Domain, int64) model.Domain) []Request {
	for _, x := range w.vars {
		d, v := r.domain(x), s.Value(x)
		if d.Size() == 1 {
			continue
		}
		if part, possible := r.narrowed(x.In(others(d, v))); possible {
			parts = append(parts, part)
		}
		r, _ = r.narrowed(x.Is(v))
	}
	return parts
}

// sorted emits the solutions of r in increasing order, in bounded memory. A part
// with few solutions is collected and sorted. From a larger one it takes the
// smallest, and cuts the rest into parts again.
//
// Invariant: the solutions of each part precede those of the parts below it.
func (w *walk) sorted(ctx context.Context, r Request) error {
	above := func(d model.Domain, v int64) model.Domain { return model.Range(v+1, d.Max()) }
	for parts := []Request{r}; len(parts) > 0 && !w.done; {
		part := parts[len(parts)-1]
		parts = parts[:len(parts)-1]
		if fitted, err := w.emitIfFew(ctx, part); err != nil {
			return err
		} else if fitted {
			continue
		}
		least, err := w.least(ctx, part)
		if err != nil {
			return err
		}
		if !least.Found {
			return w.wrong("it enumerated solutions and then found no smallest one")
		}
		w.emit(least.Solution)
		parts = w.appendRest(parts, part, least.Solution, above)
	}
	return nil
}

func (w *walk) least(ctx context.Context, r Request) (Result, error) {
	if w.projected {
		return w.smallestOver(ctx, r, w.vars)
	}
	return w.smallest(ctx, r)
}

// emitIfFew emits the solutions of r in order if they are few enough to hold,
// and reports whether they were. The allowance grows with the solutions emitted,
// so the first come soon and the work thrown away stays in proportion.
func (w *walk) emitIfFew(ctx context.Context, r Request) (bool, error) {
	room := min(1+2*w.visited, uint64(1+sortValues/(1+len(w.model.Variables()))))
	r.Limit = room + 1
	var held []model.Solution
	err := w.unsorted(ctx, r, func(s model.Solution) bool {
		held = append(held, slices.Clone(s))
		return uint64(len(held)) <= room
	})
	if err != nil || uint64(len(held)) > room {
		return false, err
	}
	slices.SortFunc(held, func(a, b model.Solution) int {
		for _, x := range w.vars {
			if order := cmp.Compare(a.Value(x), b.Value(x)); order != 0 {
				return order
			}
		}
		return 0
	})
	for _, s := range held {
		if !w.emit(s) {
			break
		}
	}
	return true, nil
}
