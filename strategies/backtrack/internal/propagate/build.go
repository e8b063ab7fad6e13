package propagate

import (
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
	started      int           // how many of the watchings have had their first run
	watchings    []watching
	groups       []*group
	totals       []total
	derived      map[string]bool      // the variables of each implied sum
	valueSets    map[setsKey][]uint64 // nil where there are too many
	degrees      []float64            // by variable: the constraints on it
	places       []int32              // by variable: scratch space, all 0 between uses
}

// A confinement restricts a variable to sorted, disjoint runs.
type confinement struct {
	x    *variable
	runs []span
}

// A watching says that a task must run after an event on any of some variables.
type watching struct {
	task *task
	on   event
	vars []*variable
}

// build compiles m over the given domains, and propagates.
func build(ctx context.Context, m *model.Model, domains []model.Domain) (*builder, error) {
	n := len(domains) + 1 // the last variable is the constant 0
	b := &builder{store: &store{ctx: ctx, crowdSize: crowdSize}, degrees: make([]float64, n), places: make([]int32, n)}
	b.valueSets, b.derived = map[setsKey][]uint64{}, map[string]bool{}
	b.watchings = make([]watching, 0, len(m.Constraints()))
	b.declare(m, domains)
	// Groups come first, so that a sum can tell whether its variables differ.
	b.addGroups(m.Constraints())
	for i, c := range m.Constraints() {
		if b.refuted || !b.spend(64) {
			break
		}
		switch c := c.(type) {
		case model.AllDifferentConstraint:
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
	for i := range b.vars {
		if x := &b.vars[i]; x.fixed() && len(x.groups) > 0 {
			b.note(x)
		}
	}
	b.start()
	for _, effort := range efforts {
		if !b.refuted && b.err == nil && len(b.totals) > 0 && len(b.groups) > 0 && b.anyOpen() {
			b.addImpliedSums(effort)
			b.start()
		}
	}
	return b, b.err
}

func (b *builder) anyOpen() bool {
	for i := range b.vars {
		if !b.vars[i].fixed() {
			return true
		}
	}
	return false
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

// settled returns the outcome of a propagator that leaves each of the narrowed
// variables exactly its supported values. A repeated variable may need another
// run, and so may an interval.
func (b *builder) settled(scope, narrowed []*variable) outcome {
	if b.repeats(scope) || slices.ContainsFunc(narrowed, (*variable).isInterval) {
		return unstable
	}
	return stable
}

// addTask makes a task that watches its whole scope.
func (b *builder) addTask(p propagator, priority priority, on event, scope []*variable) *task {
	t := &task{propagator: p, priority: priority, scope: scope, cost: int32(len(scope))}
	b.watchings = append(b.watchings, watching{t, on, scope})
	for _, x := range scope {
		b.degrees[x.id]++
	}
	b.steps -= len(scope)
	return t
}
