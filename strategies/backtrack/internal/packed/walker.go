package packed

import "math/bits"

// A lane holds a bit for each live option of one variable, or of one value of a
// group. A state is a slice of lanes, in which an option has all of its slots set
// or none.
type lane interface{ uint16 | uint32 | uint64 }

func lowest[L lane](x L) int    { return bits.TrailingZeros64(uint64(x)) }
func size[L lane](x L) int      { return bits.OnesCount64(uint64(x)) }
func isPlural[L lane](x L) bool { return x&(x-1) != 0 }

// A propagator narrows states. A state is settled when no required lane is empty,
// and the option of each that has only one has lost all its rivals: the options
// that share a lane with it.
//
// Changes are made to a settled state, and end with a call of settle.
type propagator[L lane] interface {
	// choose removes the rivals of o, which is live.
	choose(state []L, o option)
	// exclude removes o, which is live.
	exclude(state []L, o option)
	// settle reports false if a required lane empties, and the state is then of no
	// use. Otherwise the state is settled, and has lost no solution.
	settle(state []L) bool
	// pick returns a required lane of a settled state that has several options, to
	// branch on, or -1 if the state is a solution.
	pick(state []L) int
}

// A walker is the propagator for any layout. It removes options one by one, so
// its cost follows the number removed and not the size of the state.
type walker[L lane] struct {
	*layout
	pending []int32 // lanes that are down to one option or none
	n       int     // how many are pending
	emptied int     // the lane that last made settle fail
}

func newWalker[L lane](l *layout) *walker[L] {
	// A lane is noted on losing each of its last two options, and once at the root.
	return &walker[L]{layout: l, pending: make([]int32, 3*l.lanes+1)}
}

func (w *walker[L]) choose(state []L, o option) {
	for _, s := range w.slotsOf(o) {
		for rivals := state[s.lane()] &^ (1 << s.bit()); rivals != 0; rivals &= rivals - 1 {
			w.exclude(state, w.optionAt(s.lane(), lowest(rivals)))
		}
	}
}

func (w *walker[L]) exclude(state []L, o option) {
	pending, n := w.pending, w.n
	for _, s := range w.slotsOf(o) {
		left := state[s.lane()] &^ (1 << s.bit())
		state[s.lane()] = left
		// Always writing, and counting only sometimes, spares a branch that is
		// hard to predict.
		pending[n] = int32(s.lane())
		if left&(left-1) == 0 {
			n++
		}
	}
	w.n = n
}

func (w *walker[L]) settle(state []L) bool {
	for i := 0; i < w.n; i++ {
		lane := int(w.pending[i])
		if lane >= w.required {
			continue
		}
		if state[lane] == 0 {
			w.n, w.emptied = 0, lane
			return false
		}
		w.choose(state, w.optionAt(lane, lowest(state[lane])))
	}
	w.n = 0
	return true
}

// pick returns the first of the lanes with the fewest options.
func (w *walker[L]) pick(state []L) int {
	best, fewest := -1, maxWidth+1
	for lane, x := range state[:w.required] {
		// Unsigned, so that a lane of one option wraps round and loses.
		if n := size(x); uint(n-2) < uint(fewest-2) {
			if n == 2 {
				return lane
			}
			best, fewest = lane, n
		}
	}
	return best
}

// start fills state with every option that the constants allow, and settles it.
func (w *walker[L]) start(state []L) bool {
	for _, s := range w.slots {
		state[s.lane()] |= 1 << s.bit()
	}
	for _, o := range w.barred {
		for _, s := range w.slotsOf(o) {
			state[s.lane()] &^= 1 << s.bit()
		}
	}
	for lane, x := range state[:w.required] {
		if !isPlural(x) {
			w.pending[w.n] = int32(lane)
			w.n++
		}
	}
	return w.settle(state)
}
