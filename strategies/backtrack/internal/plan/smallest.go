package plan

import (
	"context"
	"math/bits"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

// Smallest implements [strategies.SmallestSolver].
//
// A plan in declaration order meets the smallest solution first, but on a large
// board it forces variables far too late. There the leading variables are settled
// one at a time, each to the least value that has a witness in a better order.
func (s *Solver) Smallest(ctx context.Context, r strategies.Request) (model.Solution, bool, error) {
	fixed, possible := s.load(ctx, r.Clues)
	if !possible {
		return nil, false, s.search.err
	}
	witnessed := false
	for {
		p, err := s.planFor(pattern{fixed, toFindSmallest})
		if err != nil {
			return nil, false, err
		}
		if p.nodes < s.tuning.lexicalNodes || fixed == below(len(s.bases)) {
			s.execute(p, 1, stop)
			return s.search.solution, s.search.count > 0, s.search.err
		}
		x := bits.TrailingZeros64(^fixed)
		fixed |= 1 << x
		if witnessed, err = s.settle(x, fixed, witnessed); !witnessed || err != nil {
			return nil, false, err
		}
	}
}

func stop(model.Solution) bool { return false }

// settle narrows x to the least value that some solution gives it, and reports
// whether there is one. The search's solution is then such a one, as it is on
// entry if witnessed is set.
func (s *Solver) settle(x int, fixed uint64, witnessed bool) (bool, error) {
	domains := s.search.domains
	for v := range members(domains[x]) {
		s.search.domains = domains
		s.search.domains[x] = 1 << v
		if witnessed && s.search.solution[x] == s.bases[x]+int64(v) {
			return true, nil
		}
		if !s.narrow(s.search.domains[:len(s.bases)]) {
			continue
		}
		p, err := s.planFor(pattern{fixed, toVisit})
		if err != nil {
			return false, err
		}
		if s.execute(p, 1, stop); s.search.count > 0 || s.search.err != nil {
			return s.search.count > 0, s.search.err
		}
	}
	return false, nil
}
