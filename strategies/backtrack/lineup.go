package backtrack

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

// hintedShare multiplies propagation's share when there are hints. Someone has said
// where to search, and the other searches do not listen.
const hintedShare = 4

// lineups holds the lineups of a model, by the kind of request.
type lineups struct {
	few, all lineup
	// A request with fewer clues than openBelow is open: it probably has very many
	// solutions, and takes these in place of few.
	openBelow             int
	openFew, openSmallest lineup
}

func alone(search Search) lineups { return always(lineup{favourite: search}) }

func always(l lineup) lineups { return lineups{few: l, all: l} }

// pick returns the lineup that suits q.
func (ls *lineups) pick(q *question) lineup {
	var l lineup
	switch open := len(q.request.Clues) < ls.openBelow; {
	case q.kind != findSmallest && (q.request.Limit == 0 || q.request.Limit > fewSolutions):
		return ls.all
	case !open:
		l = ls.few
	case q.kind == findSmallest:
		l = ls.openSmallest
	default:
		l = ls.openFew
	}
	if l.favourite == Propagation && len(q.request.Hints) > 0 {
		l.share *= hintedShare
	}
	return l
}

// dependOnClues reports whether the favourite is unknown until there is a request.
func (ls *lineups) dependOnClues() bool {
	return ls.openBelow > 0 && ls.openFew.favourite != ls.few.favourite
}

// chooseLineups decides from the shape of a model, without compiling anything.
func chooseLineups(s shape) lineups {
	switch {
	case s.others > 0:
		return alone(Propagation)
	case s.equations+s.comparisons == 0 && s.parts <= 1:
		return packedLineups(s)
	case s.equations+s.comparisons == 0:
		// Propagation counts independent parts by multiplying.
		return always(lineup{Propagation, Packed, 1, 1})
	case s.groups == 1 && s.loose == 0 && s.equations > 1 && s.longest <= shortEquation:
		// A plan exhausts such a board many times faster. Only in looking for one
		// solution among very many can a changing order get lucky.
		return lineups{few: lineup{Plan, Propagation, 16, 2}, all: lineup{favourite: Plan}}
	case s.groups == 1 && s.equations > 0:
		return always(lineup{Plan, Propagation, 2, 1})
	case s.groups == 0:
		// Without all-different a plan has only its elimination to offer.
		return lineups{few: lineup{Propagation, Plan, 2, 6}, all: lineup{Propagation, Plan, 1, 1}}
	}
	// With several groups a plan seldom finds a solution sooner, but it counts well.
	return lineups{few: lineup{Propagation, Plan, 2, 4}, all: lineup{Propagation, Plan, 1, 1}}
}

// packedLineups is for a connected model of all-different alone. The packed search
// is unrivalled where there is much to refute, which an open request may lack.
func packedLineups(s shape) lineups {
	ls := alone(Packed)
	ls.openBelow, ls.openFew = s.variables/openRatio-s.given+1, ls.few
	// Declaration order takes many cheap steps, which is what a plan is good at.
	ls.openSmallest = lineup{Packed, Plan, 2, 1}
	if s.widest > narrowGroup {
		// Copying a wide state at each level costs more than undoing. The head start
		// is enough for one descent without mistakes.
		ls.openFew = lineup{Propagation, Packed, 4 + s.variables/4, 2}
	}
	return ls
}

const (
	// shortEquation is the most terms for which a plan loses little by not checking
	// the bounds of partial sums.
	shortEquation = 5
	// narrowGroup is the most operands for which the packed search is at its fastest.
	narrowGroup = 16
	// openRatio is the variables for each clue in the fullest request that is open.
	openRatio = 8
)
