package propagate

import (
	"context"
	"slices"

	"github.com/hexagram-cp/hexagram/strategies"
)

// A propagator removes values that its constraint rules out. Once its variables
// are all fixed, it must fail unless the constraint holds.
type propagator interface {
	propagate(s *store) outcome
}

// An outcome is what a propagator has to say after a run.
type outcome uint8

const (
	failed   outcome = iota
	stable           // a second run would remove nothing
	unstable         // if it removed anything, it must run again
	entailed         // the constraint holds whichever values are chosen
)

// provided returns o if ok, and otherwise failed.
func provided(ok bool, o outcome) outcome {
	if ok {
		return o
	}
	return failed
}

// An event is a kind of change to a domain. Each implies those before it.
type event uint8

const (
	anyChange event = iota
	boundsChange
	fixing
)

// A priority orders the queues. Cheap propagators go first, so that a costly one
// sees many changes at once, or is spared by a failure.
type priority uint8

const (
	cheap priority = iota
	costly
	priorities
)

type status uint8

const (
	idle status = iota
	queued
	retired // entailed, until the search backtracks
)

// A task is a propagator as the queues know it.
type task struct {
	status   status
	priority priority
	recent   bool  // it is in the store's list of that name
	cost     int32 // of one run, in steps between polls of the context
	next     *task
	propagator
	scope []*variable
}

// pollSteps is the work between two looks at the context. A step is about one
// visit to a variable.
const pollSteps = 1 << 14

// A store holds the domains, and brings them to a fixpoint of the constraints.
type store struct {
	trail
	vars    []variable
	clauses []*clause

	crowdSize int // the number of members from which a group is a crowd

	firstChange, lastChange *variable
	holes                   []hole
	queues                  [priorities]struct{ first, last *task }
	running                 *task
	recent                  []*task // those that have run lately in a long fixpoint
	stalled                 bool    // that fixpoint is left for the search to finish

	// After a failure: the variables that had a part in it.
	culprits []*variable
	pair     [2]*variable

	supports [3]support // scratch space for propagators

	ctx   context.Context
	steps int   // left until the next poll
	err   error // why the work was stopped; from then on, everything fails
}

// spend accounts for work, and reports false once the context has ended.
func (s *store) spend(steps int) bool {
	s.steps -= steps
	return s.steps >= 0 || s.poll()
}

// listen makes ctx the context to obey, and reports whether it is live.
func (s *store) listen(ctx context.Context) bool {
	s.ctx, s.steps = ctx, 0
	return s.poll()
}

func (s *store) poll() bool {
	if s.err = strategies.Stopped(s.ctx); s.err != nil {
		return false
	}
	s.steps = pollSteps
	return true
}

// note must precede each change to x. It saves the state and lists the change.
func (s *store) note(x *variable) {
	if x.level != s.level {
		s.states = append(s.states, savedState{x, x.state, x.level})
		x.level = s.level
	}
	s.list(x)
}

// list puts x, which is about to change, in the list of changes.
func (s *store) list(x *variable) {
	if x.pending {
		if x.cause != s.running {
			x.cause = nil
		}
		return
	}
	x.pending, x.before, x.cause, x.next = true, x.state, s.running, nil
	if s.firstChange == nil {
		s.firstChange = x
	} else {
		s.lastChange.next = x
	}
	s.lastChange = x
}

// schedule queues an idle task.
func (s *store) schedule(t *task) {
	q := &s.queues[t.priority]
	t.status, t.next = queued, nil
	if q.first == nil {
		q.first = t
	} else {
		q.last.next = t
	}
	q.last = t
}

func (s *store) nextTask() *task {
	for i := range s.queues {
		if t := s.queues[i].first; t != nil {
			s.queues[i].first, t.status = t.next, idle
			return t
		}
	}
	return nil
}

// settle propagates until nothing changes, and reports false on a failure.
// Either way it leaves no change listed and no task queued.
//
// If it stalls, it passes over the tasks on wide variables. No constraint goes
// unchecked, since each such task is queued again when its variable is fixed.
func (s *store) settle() bool {
	s.stalled = false
	for run := 0; s.announce(); run++ {
		t := s.nextTask()
		if t == nil {
			s.forgetRecent()
			return true
		}
		s.steps -= int(t.cost)
		if run > creepRuns && s.creeping(t, run) || s.steps < 0 && !s.poll() {
			break
		}
		if s.stalled && slices.ContainsFunc(t.scope, (*variable).tooWideToCreep) {
			continue
		}
		if !s.run(t) {
			break
		}
	}
	s.abandon()
	return false
}

// run needs the list of changes empty, so that it can tell whether t made any.
func (s *store) run(t *task) bool {
	s.running = t
	result := t.propagate(s)
	s.running = nil
	switch result {
	case failed:
		s.culprits = t.scope
		return false
	case unstable:
		if s.firstChange != nil {
			s.schedule(t)
		}
	case entailed:
		t.status = retired
		s.retired = append(s.retired, t)
	}
	return true
}

// announce tells the listeners of each changed variable. Tasks are queued, while
// groups and hooks act at once, and so may add to the list.
func (s *store) announce() bool {
	for x := s.firstChange; x != nil; x = s.firstChange {
		s.firstChange, x.pending = x.next, false
		watchers := x.watchers
		if !x.fixed() {
			if x.lo == x.before.lo && x.hi == x.before.hi {
				watchers = watchers[:x.heard[anyChange]]
			} else {
				watchers = watchers[:x.heard[boundsChange]]
			}
		} else if len(x.groups) > 0 && !s.claimValue(x) {
			return false
		}
		for _, t := range watchers {
			if t.status == idle && t != x.cause {
				s.schedule(t)
			}
		}
		if x.ranking != nil {
			x.ranking.touch(x)
		}
		s.steps -= 1 + len(watchers)
		if x.hooks != nil && !s.runHooks(x) || s.steps < 0 && !s.poll() {
			return false
		}
	}
	return true
}

// abandon drops the work that a failure has made pointless.
func (s *store) abandon() {
	for x := s.firstChange; x != nil; x = x.next {
		x.pending = false
	}
	s.firstChange, s.holes = nil, s.holes[:0]
	s.forgetRecent()
	for s.nextTask() != nil {
	}
}

// clash blames a failure on two variables, and returns false.
func (s *store) clash(x, y *variable) bool {
	s.pair = [2]*variable{x, y}
	s.culprits = s.pair[:]
	return false
}
