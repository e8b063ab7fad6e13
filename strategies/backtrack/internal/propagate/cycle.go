package propagate

const (
	// creepRuns is the number of runs, in one fixpoint, after which the store notes
	// which tasks run. It looks for a cycle each time the number doubles.
	creepRuns = 1 << 8
	// minRepeats is how many runs there must have been for each of those tasks.
	// It keeps the looking cheap beside the propagation.
	minRepeats = 64
	// stallRuns, times the square of the number of those tasks, is the run from
	// which a fixpoint has stalled. A chain of n tasks may fairly take n² runs.
	stallRuns = 16
	// maxCreepWidth is the widest domain that is left to creep even then.
	maxCreepWidth = 1 << 16
)

func (x *variable) tooWideToCreep() bool { return x.width() > maxCreepWidth }

// A side is a variable or its negation. Its top is its greatest value.
type side struct {
	x    *variable
	sign int64
}

func (a side) top() int64 { return max(a.sign*a.x.lo, a.sign*a.x.hi) }

// A linker is a propagator that can say what it now implies for pairs of
// variables.
type linker interface {
	link(g *graph)
}

// A graph holds constraints of the form a + b ≤ k, as edges that each bound the
// top of one side by that of another. Round a cycle of negative length, as with
// x < y and y < x, the tops would fall for ever, a little at a time. Finding the
// cycle shows at once that there is no solution.
type graph struct {
	nodes map[side]int32
	edges []edge
}

// An edge says that to ≤ from + length, with both measured from their tops.
// That leaves the length of a cycle as it is, and makes the edges on it short.
type edge struct {
	from, to int32
	length   int64
}

// maxEdge leaves out the edges that are too loose or too tight to be creeping.
// The lengths of the others can be added up without overflow.
const maxEdge = 1 << 30

// bound adds a + b ≤ k. The true length of an edge lies within ±2⁶³, so one that
// comes out short has not wrapped.
func (g *graph) bound(a, b side, k int64) {
	for range 2 {
		from := side{b.x, -b.sign}
		if length := k + from.top() - a.top(); -maxEdge < length && length < maxEdge && !a.x.fixed() && !b.x.fixed() {
			g.edges = append(g.edges, edge{g.node(from), g.node(a), length})
		}
		a, b = b, a
	}
}

// order adds a ≤ b.
func (g *graph) order(a, b view) { g.bound(side{a.x, 1}, side{b.x, -1}, b.off-a.off) }

func (g *graph) node(a side) int32 {
	n, known := g.nodes[a]
	if !known {
		n = int32(len(g.nodes))
		g.nodes[a] = n
	}
	return n
}

// creeping notes that t is about to make the given run of a fixpoint. When it is
// time to look, it reports whether the recent tasks form a negative cycle, and
// notes whether they have stalled.
func (s *store) creeping(t *task, run int) bool {
	if !t.recent && len(t.scope) > 1 {
		t.recent, s.recent = true, append(s.recent, t)
	}
	if run&(run-1) != 0 {
		return false
	}
	defer s.forgetRecent()
	if len(s.recent) > run/minRepeats {
		return false
	}
	s.stalled = s.stalled || uint64(run/stallRuns) >= uint64(len(s.recent))*uint64(len(s.recent))
	g := graph{nodes: map[side]int32{}}
	for _, t := range s.recent {
		if l, ok := t.propagator.(linker); ok && s.spend(16+len(t.scope)) {
			l.link(&g)
		}
	}
	s.culprits = t.scope
	return g.hasNegativeCycle(s)
}

func (s *store) forgetRecent() {
	for _, t := range s.recent {
		t.recent = false
	}
	s.recent = s.recent[:0]
}

// hasNegativeCycle runs a few rounds of Bellman-Ford. A cycle among the edges by
// which the nodes were last lowered is negative.
func (g *graph) hasNegativeCycle(s *store) bool {
	const rounds = 16
	n := len(g.nodes)
	distance, parent, visitor := make([]int64, n), make([]int32, n), make([]int32, n)
	for range rounds {
		for _, e := range g.edges {
			if d := distance[e.from] + e.length; d < distance[e.to] {
				distance[e.to], parent[e.to] = d, e.from
			}
		}
		if !s.spend(len(g.edges)) {
			return false
		}
	}
	for start := range int32(n) {
		at := start
		for ; visitor[at] == 0 && distance[at] < 0; at = parent[at] {
			visitor[at] = start + 1
		}
		if visitor[at] == start+1 {
			return true
		}
	}
	return false
}
