package propagate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

// A builder turns a model into a store. No domain changes until every constraint
// is in place, so that each sees the domains that it was compiled for.
type builder struct {
	*store
	refuted      bool          // the model has no solution
	facts        []condition   // to impose once all is in place
	confinements []confinement // likewise
	tasks        []*task
	watchings    []watching
	groups       []*group
	degrees      []float64 // by variable: the constraints on it
	places       []int32   // by variable: scratch space, all 0 between uses
}

// A confinement restricts a variable to sorted, disjoint runs.
type confinement struct {
	x    *variable
	runs []span
}

// A watching says that a task must run after an event on a variable.
type watching struct {
	x    *variable
	task *task
	on   event
}

// build compiles m over the given domains, and propagates.
func build(ctx context.Context, m *model.Model, domains []model.Domain) (*builder, error) {
	n := len(domains) + 1 // the last variable is the constant 0
	b := &builder{store: &store{ctx: ctx}, degrees: make([]float64, n), places: make([]int32, n)}
	b.declare(m, domains)
	for i, c := range m.Constraints() {
		if b.refuted || !b.spend(64) {
			break
		}
		switch c := c.(type) {
		case model.AllDifferentConstraint:
			b.addAllDifferent(c)
		case model.LinearConstraint:
			b.addLinear(c)
		case model.TableConstraint:
			b.addTable(c)
		case model.ElementConstraint:
			b.addElement(c)
		case model.FunctionConstraint:
			b.addFunction(c)
		default:
			return nil, fmt.Errorf("backtrack: %s is of an unknown kind: %w", m.Describe(i), strategies.ErrDeclined)
		}
	}
	if !b.refuted && b.err == nil {
		b.connect()
		b.refuted = !b.start()
	}
	return b, b.err
}

func (b *builder) zero() *variable { return &b.vars[len(b.vars)-1] }

// always returns a literal that is true.
func (b *builder) always() literal { return literal{b.zero(), 0} }

func (b *builder) view(x model.Operand) view {
	if x.IsConst() {
		return view{b.zero(), x.Offset()}
	}
	return view{&b.vars[x.Index()], x.Offset()}
}

func (b *builder) views(operands []model.Operand) []view {
	b.steps -= len(operands)
	views := make([]view, len(operands))
	for i, x := range operands {
		views[i] = b.view(x)
	}
	return views
}

func scopeOf(views ...view) []*variable {
	scope := make([]*variable, len(views))
	for i, a := range views {
		scope[i] = a.x
	}
	return scope
}

// repeats reports whether an open variable is listed twice.
func (b *builder) repeats(scope []*variable) bool {
	found := false
	for _, x := range scope {
		found = found || b.places[x.id] != 0 && !x.fixed()
		b.places[x.id] = 1
	}
	for _, x := range scope {
		b.places[x.id] = 0
	}
	return found
}

// newTask makes a task that watches nothing yet.
func (b *builder) newTask(p propagator, priority priority, scope []*variable) *task {
	t := &task{propagator: p, priority: priority, scope: scope, cost: int32(len(scope))}
	b.tasks = append(b.tasks, t)
	for _, x := range scope {
		b.degrees[x.id]++
	}
	b.steps -= len(scope)
	return t
}

// addTask makes a task that watches its whole scope.
func (b *builder) addTask(p propagator, priority priority, on event, scope []*variable) *task {
	t := b.newTask(p, priority, scope)
	for _, x := range scope {
		b.watch(t, on, x)
	}
	return t
}

func (b *builder) watch(t *task, on event, x *variable) {
	if !x.fixed() {
		b.watchings = append(b.watchings, watching{x, t, on})
	}
}

// connect lays out the watchers of all variables in one array, and sorts flags.
func (b *builder) connect() {
	for _, w := range b.watchings {
		b.places[w.x.id]++
	}
	all := make([]*task, len(b.watchings))
	byValue := func(a, b flag) int { return cmp.Compare(a.value, b.value) }
	for i := range b.vars {
		x, n := &b.vars[i], b.places[i]
		x.watchers, all = all[:0:n], all[n:]
		if x.hooks != nil {
			slices.SortFunc(x.hooks.equals, byValue)
			slices.SortFunc(x.hooks.atMosts, byValue)
		}
		if !b.spend(1) {
			return
		}
	}
	for on := anyChange; on <= fixing; on++ {
		for _, w := range b.watchings {
			if w.on != on {
				continue
			}
			w.x.watchers = append(w.x.watchers, w.task)
			for e := on; e < fixing; e++ {
				w.x.heard[e]++
			}
			if !b.spend(1) {
				return
			}
		}
	}
}

// start runs every constraint once, and reports whether a solution may exist.
func (b *builder) start() bool {
	for i := range b.vars {
		if x := &b.vars[i]; x.fixed() && len(x.groups) > 0 {
			b.note(x)
		}
	}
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
	for _, t := range b.tasks {
		b.schedule(t)
	}
	return b.err == nil && b.settle()
}
