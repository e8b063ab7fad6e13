package backtrack

import "github.com/hexagram-cp/hexagram/model"

// A lineup says which search answers a request, and which races it in case that
// choice is wrong. A turn is the work between two polls of the context.
type lineup struct {
	favourite Search
	rival     Search // Auto for none
	headStart int    // the favourite's turns before the rival is called in
	share     int    // the favourite's turns for each of the rival's
}

// fewSolutions is the limit up to which a request is about finding solutions soon,
// rather than finding them all fast.
const fewSolutions = 16

// lineups holds the lineups of a model for requests that want few solutions, and
// for the others.
type lineups struct{ few, all lineup }

func alone(search Search) lineups {
	return lineups{lineup{favourite: search}, lineup{favourite: search}}
}

func always(l lineup) lineups { return lineups{l, l} }

// chooseLineups decides from the shape of m, without compiling anything.
func chooseLineups(m *model.Model) lineups {
	s := shapeOf(m)
	switch {
	case s.others > 0:
		return alone(Propagation)
	case s.equations+s.comparisons == 0 && s.loose == 0:
		return alone(Packed)
	case s.equations+s.comparisons == 0:
		// Propagation counts an unconstrained variable by multiplying.
		return always(lineup{Propagation, Packed, 1, 1})
	case s.groups == 1 && s.loose == 0 && s.equations > 1 && s.longest <= shortEquation:
		// A plan exhausts such a board many times faster. Only in looking for one
		// solution among very many can a changing order get lucky.
		return lineups{few: lineup{Plan, Propagation, 16, 2}, all: lineup{favourite: Plan}}
	case s.groups == 1 && s.equations > 0:
		return always(lineup{Plan, Propagation, 2, 1})
	}
	// With several groups a plan seldom finds a solution sooner, but it counts well.
	return lineups{few: lineup{Propagation, Plan, 2, 4}, all: lineup{Propagation, Plan, 1, 1}}
}

// shortEquation is the most terms for which a plan loses little by not checking
// the bounds of partial sums.
const shortEquation = 5

// A shape counts the parts of a model.
type shape struct {
	groups      int // all-different constraints
	equations   int
	comparisons int // of one or two terms
	others      int // constraints that only propagation takes
	longest     int // terms in an equation
	loose       int // variables in no all-different
}

func shapeOf(m *model.Model) shape {
	s := shape{loose: len(m.Variables())}
	grouped := make([]bool, len(m.Variables()))
	for _, c := range m.Constraints() {
		switch c := c.(type) {
		case model.AllDifferentConstraint:
			s.groups++
			for _, x := range c.Operands {
				if !x.IsConst() && !grouped[x.Index()] {
					grouped[x.Index()] = true
					s.loose--
				}
			}
		case model.LinearConstraint:
			switch {
			case c.Reified || c.Relation != model.Eq && len(c.Terms) > 2:
				s.others++
			case c.Relation != model.Eq:
				s.comparisons++
			default:
				s.equations++
				s.longest = max(s.longest, len(c.Terms))
			}
		default:
			s.others++
		}
	}
	return s
}
