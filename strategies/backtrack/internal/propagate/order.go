package propagate

import (
	"math"

	"github.com/hexagram-cp/hexagram/strategies"
)

// maxScanned is the most variables that a choice looks through one by one.
const maxScanned = 128

// An order says which variable to branch on. Each open variable has one slot,
// and the slots are divided into stages that are taken one after another.
type order struct {
	slots  []*variable
	stages []stage
	first  cell // the slots before this one are fixed
	stage  cell // the stage of that slot
}

// A stage is a hint, or the engine's own choice, over consecutive slots.
type stage struct {
	end     int
	vars    strategies.VarOrder
	values  strategies.ValueOrder
	own     bool     // no hint asked for it
	ranking *ranking // in use if the stage is too long to scan
}

// reset empties o, and takes every variable out of it.
func (o *order) reset(vars []variable) {
	for i := range vars {
		vars[i].slot, vars[i].ranking = -1, nil
	}
	*o = order{slots: o.slots[:0], stages: o.stages[:0]}
}

// add gives x the next slot, unless it has one or needs none.
func (o *order) add(x *variable) {
	if x.slot < 0 && !x.fixed() {
		x.slot = int32(len(o.slots))
		o.slots = append(o.slots, x)
	}
}

// endStage makes a stage of the slots added since the last.
func (o *order) endStage(st stage) {
	start := 0
	if n := len(o.stages); n > 0 {
		start = o.stages[n-1].end
	}
	st.end = len(o.slots)
	if st.vars != strategies.AsListed && st.end-start > maxScanned {
		st.ranking = newRanking(o.slots[start:], st.vars)
	}
	if st.end > start {
		o.stages = append(o.stages, st)
	}
}

// advance returns the first open variable and its stage, or nil if there is none.
func (o *order) advance(t *trail) (*variable, *stage) {
	first, at := o.first.value, o.stage.value
	for first < int64(len(o.slots)) && o.slots[first].fixed() {
		first++
	}
	if first == int64(len(o.slots)) {
		return nil, nil
	}
	if first != o.first.value {
		t.setCell(&o.first, first)
		for int64(o.stages[at].end) <= first {
			at++
			t.setCell(&o.stage, at)
		}
	}
	return o.slots[first], &o.stages[at]
}

// pick returns the best open variable of the stage that advance returned.
func (o *order) pick(st *stage) *variable {
	switch {
	case st.vars == strategies.AsListed:
		return o.slots[o.first.value]
	case st.ranking != nil:
		return st.ranking.best()
	}
	return bestOf(o.slots[o.first.value:st.end], st.vars).x
}

// A candidate is a variable and its key. The least key is the best.
type candidate struct {
	x   *variable
	key float64
}

// bestOf returns the first of the best open variables.
func bestOf(vars []*variable, by strategies.VarOrder) candidate {
	best := candidate{key: math.Inf(1)}
	for _, x := range vars {
		if x.fixed() {
			continue
		}
		var key float64
		switch by {
		case strategies.FewestValues:
			key = float64(x.size())
		case strategies.MostValues:
			key = -float64(x.size())
		case strategies.LowestMinimum:
			key = float64(x.lo)
		case strategies.HighestMaximum:
			key = -float64(x.hi)
		default:
			key = -x.weight / float64(x.size())
		}
		if key < best.key {
			best = candidate{x, key}
		}
	}
	return best
}

// blockSize is the number of variables under a leaf of a ranking.
const blockSize = 16

// A ranking is a tournament among the variables of a long stage. Only the blocks
// that were touched since the last choice play again.
type ranking struct {
	vars    []*variable
	start   int32 // the slot of vars[0]
	by      strategies.VarOrder
	winners []candidate // node i is the better of 2i and 2i+1; the second half is the blocks
	stale   []bool      // by block
	touched []int32     // the stale blocks
}

func newRanking(vars []*variable, by strategies.VarOrder) *ranking {
	leaves := 1
	for leaves*blockSize < len(vars) {
		leaves *= 2
	}
	r := &ranking{vars: vars, start: vars[0].slot, by: by, winners: make([]candidate, 2*leaves), stale: make([]bool, leaves)}
	for i := range r.winners {
		r.winners[i].key = math.Inf(1)
	}
	for _, x := range vars {
		x.ranking = r
		r.touch(x)
	}
	return r
}

// touch notes that the key of x may have changed.
func (r *ranking) touch(x *variable) {
	if block := (x.slot - r.start) / blockSize; !r.stale[block] {
		r.stale[block] = true
		r.touched = append(r.touched, block)
	}
}

func (r *ranking) best() *variable {
	for _, block := range r.touched {
		r.stale[block] = false
		from := int(block) * blockSize
		winner := bestOf(r.vars[from:min(from+blockSize, len(r.vars))], r.by)
		for i := len(r.stale) + int(block); i > 0 && r.winners[i] != winner; i /= 2 {
			r.winners[i] = winner
			if winner = r.winners[i&^1]; r.winners[i|1].key < winner.key {
				winner = r.winners[i|1]
			}
		}
	}
	r.touched = r.touched[:0]
	return r.winners[1].x
}
