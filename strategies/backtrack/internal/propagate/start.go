package propagate

import (
	"cmp"
	"slices"
)

// start connects the constraints added since the last call, and propagates.
func (b *builder) start() {
	if !b.refuted && b.err == nil {
		b.connect()
		b.refuted = b.err != nil || !b.imposeFacts() || !b.queueTasks() || !b.settle()
	}
	b.facts, b.confinements, b.started = b.facts[:0], nil, len(b.watchings)
}

func (b *builder) imposeFacts() bool {
	for _, c := range b.facts {
		if !b.impose(c) || !b.spend(1) {
			return false
		}
	}
	for _, c := range b.confinements {
		if !b.confine(c.x, c.runs) {
			return false
		}
	}
	return true
}

// sweepSize is the number of tasks above which sweeps are worth their cost.
const sweepSize = 1000

// queueTasks queues the new tasks, and reports false on a failure. If they are
// many it first runs them forwards and backwards. A queue carries a bound against
// its own order by one link a round, which on a long chain takes quadratic time.
func (b *builder) queueTasks() bool {
	fresh := b.watchings[b.started:]
	for _, w := range fresh {
		b.schedule(w.task)
	}
	for i := 0; len(fresh) > sweepSize && i < 2*len(fresh); i++ {
		t := fresh[min(i, 2*len(fresh)-1-i)].task
		if !b.announce() || !b.spend(int(t.cost)) || t.propagate(b.store) == failed {
			return false
		}
	}
	return true
}

// connect lays out the watchers of all variables in one array, and sorts flags.
func (b *builder) connect() {
	total := 0
	for on := anyChange; on <= fixing; on++ {
		b.eachWatch(on, func(x *variable, _ *task) { b.places[x.id]++; total++ })
		for i := 0; i < len(b.vars) && on < fixing; i++ {
			b.vars[i].heard[on] = b.places[i]
		}
	}
	all := make([]*task, total)
	byValue := func(a, b flag) int { return cmp.Compare(a.value, b.value) }
	for i := 0; i < len(b.vars) && b.spend(1); i++ {
		x, n := &b.vars[i], b.places[i]
		x.watchers, all, b.places[i] = all[:0:n], all[n:], 0
		if x.hooks != nil {
			slices.SortFunc(x.hooks.equals, byValue)
			slices.SortFunc(x.hooks.atMosts, byValue)
		}
	}
	for on := anyChange; on <= fixing; on++ {
		b.eachWatch(on, func(x *variable, t *task) { x.watchers = append(x.watchers, t) })
	}
}

// eachWatch visits the open variables that tasks watch for an event.
func (b *builder) eachWatch(on event, visit func(*variable, *task)) {
	for _, w := range b.watchings {
		if w.on != on || w.task.status == retired {
			continue
		}
		if !b.spend(len(w.vars)) {
			return
		}
		for _, x := range w.vars {
			if !x.fixed() {
				visit(x, w.task)
			}
		}
	}
}
