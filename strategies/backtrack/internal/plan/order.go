package plan

import "math/bits"

// A placement gives one variable its value: by choice, or by an equation in the
// variables chosen before it.
type placement struct {
	variable int
	row      row // nil for a choice; otherwise its own coefficient is negative
}

// divisor returns d, where d times a forced variable is the rest of its row.
func (pl placement) divisor() int64 { return -pl.row[pl.variable] }

// slope returns 1 or -1 if a forced variable moves by that much with each unit of
// the chosen variable x, and otherwise 0.
func (pl placement) slope(x int) int64 {
	if x < 0 || pl.divisor() != 1 || abs(pl.row[x]) != 1 {
		return 0
	}
	return pl.row[x]
}

// A level is a choice and the variables that it forces. The first level of a
// schedule has no choice, and holds what the equations force by themselves.
type level struct {
	choice int // -1 in the first level
	forced []placement
}

// A schedule places every variable once.
type schedule []level

// A chooser returns the variable to choose next, out of the open ones.
type chooser func(open uint64) int

// schedule orders the variables: the fixed ones first and then as choose says,
// with each dependent variable as early as the equations allow.
func (p *problem) schedule(t tableau, fixed uint64, choose chooser) (schedule, error) {
	t = t.clone()
	open := below(len(p.bases))
	s := make(schedule, 0, 1+len(p.bases)-len(t))
	forced := make([]placement, 0, len(t))
	for x := -1; ; {
		first := len(forced)
		for _, e := range t {
			// Later pivots are on open variables, so this row is final.
			if e.support&open == 1<<e.basic {
				forced = append(forced, placed(e))
				open &^= 1 << e.basic
			}
		}
		if s = append(s, level{choice: x, forced: forced[first:]}); open == 0 {
			return s, nil
		}
		if x = bits.TrailingZeros64(open & fixed); open&fixed == 0 {
			x = choose(open)
		}
		if open &^= 1 << x; !t.release(x, open) {
			return nil, errOverflow()
		}
	}
}

func placed(e solved) placement {
	if e.row[e.basic] > 0 {
		for i := range e.row {
			e.row[i] = -e.row[i]
		}
	}
	return placement{variable: e.basic, row: e.row}
}

// greedy returns a chooser that continues the equation with the fewest open
// variables, so that the next forced one comes soon. Within it, it prefers the
// variable that brings the other equations nearest to their ends.
func (p *problem) greedy() chooser {
	supports := make([]uint64, len(p.equations))
	for i, r := range p.equations {
		supports[i] = r.support()
	}
	return func(open uint64) int {
		var scores [maxVariables]uint64
		for _, support := range supports {
			weight := uint64(1) << 50 >> (4 * min(bits.OnesCount64(support&open), 10))
			for x := range members(support & open) {
				scores[x] += weight
			}
		}
		best := bits.TrailingZeros64(open)
		for x := range members(open) {
			if scores[x] += uint64(len(p.links[x])); scores[x] > scores[best] {
				best = x
			}
		}
		return best
	}
}
