package dlx

import (
	"context"
	"math/big"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
	"github.com/hexagram-cp/hexagram/strategies/dlx/internal/xcc"
)

// A solver answers every request on one set of links. Item x of those is the
// variable with index x, and lists its options by increasing value.
type solver struct {
	links    *xcc.Links
	values   []int64 // by value option
	nodes    uint64
	solution model.Solution
}

// begin undoes the last request, and rules out the values that the clues of r
// exclude. It reports false if that leaves no cover, or the context has ended.
func (s *solver) begin(ctx context.Context, r strategies.Request) bool {
	if !s.links.Reset(stopper(ctx)) {
		return false
	}
	for _, clue := range r.Clues {
		allowed := func(o xcc.Option) bool { return clue.Domain.Contains(s.values[o]) }
		if !s.links.Restrict(xcc.Item(clue.Var.Index()), allowed) {
			return false
		}
	}
	return s.links.Propagate()
}

// read copies the cover at hand to s.solution.
func (s *solver) read() {
	for x := range s.solution {
		o, _ := s.links.Chosen(xcc.Item(x))
		s.solution[x] = s.values[o]
	}
}

func (s *solver) Enumerate(ctx context.Context, r strategies.Request, visit func(model.Solution) bool) error {
	var stopped error
	if s.begin(ctx, r) {
		s.links.Search(func() bool {
			if stopped = strategies.Stopped(ctx); stopped != nil { // visit may be slow
				return false
			}
			s.read()
			return visit(s.solution)
		})
	}
	if stopped != nil {
		return stopped
	}
	return s.links.Err()
}

func (s *solver) Count(ctx context.Context, r strategies.Request) (*big.Int, error) {
	var n uint64
	if s.begin(ctx, r) {
		s.links.Search(func() bool {
			n++
			return n != r.Limit
		})
	}
	if err := s.links.Err(); err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(n), nil
}

// Smallest finds any solution as a witness, and then fixes the variables in order.
func (s *solver) Smallest(ctx context.Context, r strategies.Request) (model.Solution, bool, error) {
	found := s.begin(ctx, r) && s.findWitness()
	for x := 0; found && x < len(s.solution); x++ {
		found = s.fixLeast(xcc.Item(x))
	}
	if !found {
		return nil, false, s.links.Err()
	}
	return s.solution, true, nil
}

// findWitness looks for a cover that extends the present state, and unless
// stopped returns to that state. It changes s.solution only if it finds one.
func (s *solver) findWitness() (found bool) {
	mark := s.links.Mark()
	s.links.Search(func() bool {
		s.read()
		found = true
		return false
	})
	if s.links.Err() == nil { // a stopped request leaves the undoing to the next
		s.links.Undo(mark)
	}
	return found
}

// fixLeast gives variable x the least value that some cover has. It tries values
// upwards, and needs no search when it reaches that of the witness.
//
// Invariant: s.solution extends the present state, so only a stop makes it fail.
func (s *solver) fixLeast(x xcc.Item) bool {
	for {
		if _, fixed := s.links.Chosen(x); fixed {
			return true
		}
		mark, least := s.links.Mark(), s.values[s.links.First(x)]
		if s.links.ChooseFirst(x) && (least == s.solution[x] || s.findWitness()) {
			return true
		}
		if s.links.Err() != nil {
			return false
		}
		s.links.Undo(mark)
		if s.links.ExcludeFirst(x); !s.links.Propagate() {
			return false
		}
	}
}

func (s *solver) Meter() strategies.Meter {
	return strategies.Meter{Size: s.nodes, SizeUnit: "nodes", Work: s.links.Updates(), WorkUnit: "updates"}
}
