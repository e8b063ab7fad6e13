// Package plan searches models of all-different and linear equations without
// keeping domains.
package plan

import (
	"context"
	"math/big"
	"math/bits"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

// maxCachedSteps bounds the cache of plans, by the variables that they place.
const maxCachedSteps = 1 << 16

// A Solver answers requests about one model.
type Solver struct {
	*problem
	tableau tableau
	plans   map[pattern]*route
	search  search
	walk    walk
}

// A pattern is all that a plan depends on.
type pattern struct {
	fixed   uint64 // the variables with one value
	lexical bool   // whether the others are chosen in declaration order
}

// Compile prepares to answer requests about m, or declines it.
func Compile(ctx context.Context, m *model.Model) (*Solver, error) {
	if err := m.Err(); err != nil {
		return nil, err
	}
	if err := strategies.Stopped(ctx); err != nil {
		return nil, err
	}
	p, err := newProblem(m)
	if err != nil {
		return nil, err
	}
	t, consistent, err := solve(p.equations)
	if err != nil {
		return nil, err
	}
	p.refuted = p.refuted || !consistent
	s := &Solver{problem: p, tableau: t, plans: map[pattern]*route{}}
	s.search.bases, s.search.solution = p.bases, make(model.Solution, len(p.bases))
	s.walk.search = &s.search
	return s, nil
}

// Enumerate implements [strategies.Solver].
func (s *Solver) Enumerate(ctx context.Context, r strategies.Request, visit func(model.Solution) bool) error {
	return s.run(ctx, r, false, visit)
}

// Count implements [strategies.CountingSolver].
func (s *Solver) Count(ctx context.Context, r strategies.Request) (*big.Int, error) {
	if err := s.run(ctx, r, false, nil); err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(s.search.count), nil
}

// Smallest implements [strategies.SmallestSolver].
func (s *Solver) Smallest(ctx context.Context, r strategies.Request) (model.Solution, bool, error) {
	if err := s.run(ctx, r, true, func(model.Solution) bool { return false }); err != nil || s.search.count == 0 {
		return nil, false, err
	}
	return s.search.solution, true, nil
}

// Meter implements [strategies.MeteredSolver].
func (s *Solver) Meter() strategies.Meter {
	return strategies.Meter{Size: uint64(len(s.tableau)), SizeUnit: "equations", Work: s.search.nodes, WorkUnit: "nodes", Method: "plan"}
}

func (s *Solver) run(ctx context.Context, r strategies.Request, lexical bool, visit func(model.Solution) bool) error {
	s.search.ctx = ctx
	s.search.begin(r.Limit, visit)
	if !s.search.poll() || s.refuted {
		return s.search.err
	}
	domains := s.search.domains[:len(s.domains)]
	copy(domains, s.domains)
	for i := range r.Clues {
		x := r.Clues[i].Var.Index()
		domains[x] &= s.mask(x, r.Clues[i].Domain)
	}
	key := pattern{lexical: lexical}
	for x, d := range domains {
		if d == 0 {
			return nil
		}
		if single(d) {
			key.fixed |= 1 << x
		}
	}
	route := s.plans[key]
	if route == nil {
		choose := chooser(bits.TrailingZeros64)
		if !lexical {
			choose = s.greedy()
		}
		order, err := s.schedule(s.tableau, key.fixed, choose)
		if err != nil {
			return err
		}
		if len(s.plans)*len(domains) > maxCachedSteps {
			clear(s.plans)
		}
		route = s.newRoute(order)
		s.plans[key] = route
	}
	s.walk.run(route)
	return s.search.err
}
