package strategies

import (
	"context"
	"slices"

	"github.com/hexagram-cp/hexagram/model"
)

// longTail is the most variables that are worth asking about one by one. Of more,
// a session first asks whether the earlier ones decide them all, as they do the
// Booleans that helpers declare.
const longTail = 32

// A path narrows a request by fixing some variables, in order, to their values in
// a solution. Its memory is linear in the variables, however deep it goes.
type path struct {
	base    Request
	vars    []model.Operand
	domains []model.Domain // by depth: what base leaves to the variable
	clueAt  []int          // by depth: the position of its clue in base, or -1
	scratch []model.Clue
}

func newPath(r Request, vars []model.Operand) *path {
	positions := make(map[model.Operand]int, len(r.Clues))
	for i := range r.Clues {
		positions[r.Clues[i].Var] = i
	}
	p := &path{base: r, vars: vars, domains: make([]model.Domain, len(vars)), clueAt: make([]int, len(vars))}
	for depth, x := range vars {
		p.domains[depth], p.clueAt[depth] = x.Domain(), -1
		if i, ok := positions[x]; ok {
			p.domains[depth], p.clueAt[depth] = r.Clues[i].Domain, i
		}
	}
	return p
}

// fixing returns the request in which the variables before depth are as in s. It
// lasts until the next that p makes.
func (p *path) fixing(s model.Solution, depth int) Request {
	r := p.base
	r.Clues = append(p.scratch[:0], r.Clues...)
	for i, x := range p.vars[:depth] {
		r.Clues = p.put(r.Clues, i, x.Is(s.Value(x)))
	}
	p.scratch = r.Clues
	return r
}

// branching is fixing, with the variable at depth narrowed to d as well.
func (p *path) branching(s model.Solution, depth int, d model.Domain) Request {
	r := p.fixing(s, depth)
	r.Clues = p.put(r.Clues, depth, p.vars[depth].In(d))
	p.scratch = r.Clues
	return r
}

func (p *path) put(clues []model.Clue, depth int, c model.Clue) []model.Clue {
	if p.clueAt[depth] < 0 {
		return append(clues, c)
	}
	clues[p.clueAt[depth]] = c
	return clues
}

// decides reports whether the variables before depth, as they are in solution,
// are proved to leave the rest of p's variables no choice.
func (s *Session) decides(ctx context.Context, p *path, solution model.Solution, depth int) (bool, error) {
	// A solver that cannot project may repeat the values of p's variables.
	const maxRepeats = 16
	enumerate, exact := s.enumeratorOver(p.vars)
	r := p.fixing(solution, depth)
	if r.Limit = 2; !exact {
		r.Limit = maxRepeats
	}
	decided, seen := true, uint64(0)
	err := s.checked(ctx, r, enumerate, func(other model.Solution) bool {
		seen++
		decided = seen < r.Limit && compareOn(p.vars, solution, other) == 0
		return decided
	})
	return decided && err == nil, err
}

// A taker deals with one solution of a part and returns it, or with all of them
// and returns nil. More is false to stop, as it is beside an error.
type taker func(part Request) (taken model.Solution, more bool, err error)

// peel offers r to take, and then whatever take leaves of it, in disjoint parts.
// After a solution is taken there is a part for each variable: the solutions that
// first differ there, by a value that others returns. The part that agrees the
// longest comes first. Only the last solution is remembered, and none is met twice.
//
// Invariant: what remains is, for each depth, the solutions that agree with last
// before that depth and have a value from left[depth] at it.
func (w *walk) peel(ctx context.Context, r Request, others func(model.Domain, int64) model.Domain, take taker) error {
	last, more, err := take(r)
	if !more || last == nil {
		return err
	}
	p := newPath(r, w.vars)
	left := slices.Clone(p.domains)
	depth, err := w.descend(ctx, p, left, last, 0, others)
	for err == nil && depth >= 0 {
		if left[depth].IsEmpty() {
			depth--
			continue
		}
		var taken model.Solution
		if taken, more, err = take(p.branching(last, depth, left[depth])); !more {
			break
		}
		if taken == nil {
			depth--
			continue
		}
		last = taken
		copy(left[depth+1:], p.domains[depth+1:])
		depth, err = w.descend(ctx, p, left, last, depth, others)
	}
	return err
}

// descend takes the values of s out of left, from depth on. It returns the
// greatest depth at which another solution may first differ from s.
func (w *walk) descend(ctx context.Context, p *path, left []model.Domain, s model.Solution, depth int, others func(model.Domain, int64) model.Domain) (int, error) {
	// The variables before end decide the rest.
	end := len(p.vars)
	for lo := depth + 1; end-lo > longTail; {
		middle := (lo + end) / 2
		switch decided, err := w.decides(ctx, p, s, middle); {
		case err != nil:
			return 0, err
		case decided:
			end = middle
		default:
			lo = middle + 1
		}
	}
	for i := depth; i < end; i++ {
		left[i] = others(left[i], s.Value(p.vars[i]))
	}
	return end - 1, nil
}
