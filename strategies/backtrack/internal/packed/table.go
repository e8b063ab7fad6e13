package packed

const (
	vectorLanes = 16              // lanes of 16 bits in a vector
	scanLanes   = 2 * vectorLanes // lanes that the assembly scans at a time
	// maxTableBytes keeps a table in the processor's nearer caches. Further away it
	// is no faster than the walker.
	maxTableBytes = 2 << 20
	// maxTableLanes keeps a lane's number within the 12 bits that pickVector has.
	maxTableLanes = 1 << 12
)

// A table is the propagator for small layouts of 16-bit lanes. It has a mask for
// each option, the size of a state, and chooses the option with one AND. It
// reaches the same states and picks the same lanes as the walker, which is its
// portable counterpart.
//
// After its lanes, a state has a bit for each required lane: the lane is open. A
// mask closes the lanes of its option. The other propagators leave these bits
// alone, which costs no more than a mask applied twice.
type table struct {
	// The assembly reads the fields down to the layout.
	masks       []uint16 // by option
	optionOf    []option // the layout's options
	stateBytes  int
	scanBytes   int // of the required lanes, with the gap after them
	openAtBytes int // where the open bits start

	*layout
}

// stateLanes returns the length of a state that has room for open bits.
func (l *layout) stateLanes() int {
	return roundUp(l.openAt()+l.optional/16, vectorLanes)
}

// openAt returns the index in a state of its first open bits.
func (l *layout) openAt() int { return roundUp(l.lanes, 2) }

func (l *layout) fitsTable() bool {
	return l.width == 16 && l.vars > 0 && l.optional <= maxTableLanes && l.tableBytes() <= maxTableBytes
}

func (l *layout) tableBytes() int { return 2 * l.stateLanes() * len(l.value) }

// prepareForTable opens every required lane of a state, and gives each lane of the
// gap one bit, so that it looks neither empty nor worth picking.
func prepareForTable[L lane](l *layout, state []L) {
	for lane := range l.required {
		state[l.openAt()+lane/16] |= 1 << (lane % 16)
	}
	for lane := l.required; lane < l.optional; lane++ {
		state[lane] = 1
	}
}

// newTable builds the masks of the options that are live in root, and makes each
// a part of root, as every state is.
func newTable(w *walker[uint16], root []uint16) *table {
	t := &table{
		masks:       make([]uint16, len(root)*len(w.value)),
		optionOf:    w.options,
		stateBytes:  2 * len(root),
		scanBytes:   2 * w.optional,
		openAtBytes: 2 * w.openAt(),
		layout:      w.layout,
	}
	for x := range t.vars {
		for live := root[x]; live != 0; live &= live - 1 {
			o := t.optionAt(x, lowest(live))
			mask := t.mask(o)
			copy(mask, root)
			w.choose(mask, o)
			w.n = 0
			for _, s := range t.slotsOf(o) {
				if lane := s.lane(); lane < t.required {
					mask[t.openAt()+lane/16] &^= 1 << (lane % 16)
				}
			}
		}
	}
	return t
}

func (t *table) mask(o option) []uint16 {
	n := t.stateBytes / 2
	return t.masks[int(o)*n:][:n]
}

func (t *table) choose(state []uint16, o option) {
	andVector(&state[0], &t.mask(o)[0], t.stateBytes)
}

func (t *table) exclude(state []uint16, o option) {
	for _, s := range t.slotsOf(o) {
		state[s.lane()] &^= 1 << s.bit()
	}
}

func (t *table) settle(state []uint16) bool { return settleVector(t, &state[0]) }

func (t *table) pick(state []uint16) int { return pickVector(&state[0], t.scanBytes) }
