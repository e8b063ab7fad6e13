package encode

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies/dlx/internal/xcc"
)

// A state is what the remaining terms of a sum are compared with, or one of two
// marks once the outcome is known. No real remainder is as large as the marks.
const (
	holdsState int64 = math.MaxInt64
	failsState int64 = math.MinInt64
)

// edgeNodes is the size of an edge's option: a support and two states.
const edgeNodes = 3

// An edge leads from a state before a variable, by its k-th value, to a state
// after it. States are numbered within their own layer.
type edge struct{ from, k, to int32 }

// A layer holds the edges of one variable.
type layer struct {
	x     int
	edges []edge
	after []int64 // the states that they reach
}

// chain encodes a sum as a path through its partial sums, with a layer for each
// term and a last one for the truth variable. Each edge is an option.
//
// A state has two primary items, in and out. A path through the state covers one
// with each of its edges, and otherwise a bypass option covers both.
func (e *encoder) chain(s sum) {
	layers := e.layers(s)
	if e.err != nil {
		return
	}
	blame := e.blameAll(s.terms)
	// Work backwards, so as to leave out the states from which no path ends.
	var ins []xcc.Item // by state after the layer; 0 if it is left out
	for i, l := range slices.Backward(layers) {
		first := e.supports(l.x, blame)
		var insBefore []xcc.Item
		if i > 0 {
			insBefore = make([]xcc.Item, len(layers[i-1].after))
		}
		for _, g := range l.edges {
			if !e.step(1) || ins != nil && ins[g.to] == 0 {
				continue
			}
			o := e.NewOption(first + xcc.Item(g.k))
			if ins != nil {
				e.Add(o, ins[g.to])
			}
			if i > 0 {
				if insBefore[g.from] == 0 {
					insBefore[g.from] = e.newState(blame)
				}
				e.Add(o, insBefore[g.from]+1)
			}
		}
		ins = insBefore
	}
}

// newState adds a state, and returns its item in. Its item out
// is the next one.
func (e *encoder) newState(blame xcc.Blame) xcc.Item {
	in, out := e.NewImplied(blame), e.NewImplied(blame)
	e.NewOption(in, out)
	e.fits(0)
	return in
}

// layers finds the edges that can be reached from the start. Large coefficients
// go first, because the small ones that remain then leave few states undecided.
func (e *encoder) layers(s sum) []layer {
	slices.SortStableFunc(s.terms, func(a, b term) int { return cmp.Compare(abs(b.coef), abs(a.coef)) })
	rests := make([]span, len(s.terms)+1) // rests[i] spans terms[i:]
	for i, t := range slices.Backward(s.terms) {
		rests[i] = rests[i+1].plus(e.span(t))
	}
	layers := make([]layer, 0, len(s.terms)+1)
	states := []int64{s.constant}
	var edges uint64
	for i, t := range s.terms {
		for _, state := range states {
			if !e.step(1) {
				return nil
			}
			from, to := e.viable(s, t, state, rests[i+1])
			edges += uint64(to - from)
		}
		if !e.fits(times(edges, edgeNodes)) {
			return nil
		}
		layers = append(layers, e.layer(s, t, states, rests[i+1]))
		states = layers[i].after
	}
	if s.reified() {
		last := layer{x: s.truth.Index()}
		for from, state := range states {
			g := edge{from: int32(from)}
			if state == holdsState {
				g.k = 1
			}
			last.edges = append(last.edges, g)
		}
		layers = append(layers, last)
	}
	return layers
}

// viable returns the range of the values of t that a state can take without
// making the sum fail, judging by the span of the terms after it.
func (e *encoder) viable(s sum, t term, state int64, rest span) (from, to int) {
	values := e.values(t.x)
	if s.reified() || s.relation == model.Ne || state == holdsState {
		return 0, len(values)
	}
	tooMuch := func(k int) bool { return state-t.coef*values[k] < rest.lo }
	tooLittle := func(k int) bool { return s.relation == model.Eq && state-t.coef*values[k] > rest.hi }
	below, above := tooLittle, tooMuch
	if t.coef < 0 {
		below, above = above, below
	}
	return sort.Search(len(values), func(k int) bool { return !below(k) }), sort.Search(len(values), above)
}

// layer returns the edges of term t from the given states.
func (e *encoder) layer(s sum, t term, states []int64, rest span) layer {
	l := layer{x: t.x}
	values := e.values(t.x)
	numbers := make(map[int64]int32)
	for from, state := range states {
		for k, end := e.viable(s, t, state, rest); k < end && e.step(1); k++ {
			next := s.follow(state, t.coef*values[k], rest)
			if next == failsState && !s.reified() {
				continue
			}
			to, ok := numbers[next]
			if !ok {
				to = int32(len(l.after))
				numbers[next], l.after = to, append(l.after, next)
			}
			l.edges = append(l.edges, edge{int32(from), int32(k), to})
		}
		if e.err != nil {
			break
		}
	}
	return l
}

// follow returns the state after a term has added so much.
func (s sum) follow(state, added int64, rest span) int64 {
	if state == holdsState || state == failsState {
		return state
	}
	switch holds, known := decide(s.relation, rest, state-added); {
	case !known:
		return state - added
	case holds:
		return holdsState
	}
	return failsState
}
