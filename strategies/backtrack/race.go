package backtrack

import (
	"context"
	"errors"
	"iter"
	"math/big"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

// A question is a request that any of the searches can answer.
type question struct {
	kind    questionKind
	request strategies.Request
	visit   func(model.Solution) bool
}

type questionKind int

const (
	visitAll questionKind = iota
	countAll
	findSmallest
)

type answer struct {
	count    *big.Int
	solution model.Solution
	found    bool
	err      error
}

// errOvertaken stops the search that has lost a race. No caller sees it.
var errOvertaken = errors.New("another search has answered")

// A race puts one question to two searches, which take turns on one thread. The
// first to finish, or to visit a solution, wins.
//
// The race is the favourite's context. A search polls its context after each fixed
// amount of work, and that is when the turn passes. The rival runs as a coroutine,
// so neither repeats any work, and no clock has a say in who wins.
type race struct {
	context.Context
	auto     *auto
	lineup   lineup
	question question

	polls       int
	winner      Search // Auto while the race is open
	resume      func() (struct{}, bool)
	halt        func()
	rivalAnswer answer
}

// run returns the answer, and the search that gave it.
func (r *race) run() (answer, Search) {
	favourite := r.lineup.favourite
	if r.lineup.rival == Auto {
		r.winner = favourite
	}
	result := r.lead()
	switch {
	case r.winner != Auto && r.winner != favourite:
		return r.rivalAnswer, r.winner
	case result.err != nil && errors.Is(result.err, strategies.ErrDeclined):
		// A search may be compiled late, and a plan may decline one pattern of clues.
		// Either happens before it visits anything.
		r.winner = Propagation
		return r.ask(r.Context, Propagation), Propagation
	}
	return result, favourite
}

// lead runs the favourite. The rival has ended when it returns, or panics.
func (r *race) lead() answer {
	if r.winner != Auto {
		return r.ask(r.Context, r.lineup.favourite)
	}
	defer func() {
		if r.halt != nil {
			r.halt()
		}
	}()
	return r.ask(r, r.lineup.favourite)
}

// ask puts the question to one search, which polls ctx. Compiling is outside the
// race, so that an earlier request has no effect on the turns.
func (r *race) ask(ctx context.Context, search Search) (result answer) {
	s, err := r.auto.solver(r.Context, search)
	if err != nil {
		return answer{err: err}
	}
	switch q := &r.question; q.kind {
	case findSmallest:
		result.solution, result.found, result.err = s.Smallest(ctx, q.request)
	case countAll:
		result.count, result.err = s.Count(ctx, q.request)
	case visitAll:
		result.err = s.Enumerate(ctx, q.request, func(solution model.Solution) bool {
			return r.claim(search) && q.visit(solution)
		})
	}
	return result
}

// claim ends the race in favour of a search, and reports whether that has won.
func (r *race) claim(search Search) bool {
	if r.winner == Auto {
		r.winner = search
	}
	return r.winner == search
}

// Err is the favourite's poll. It gives the rival its turn when that is due.
func (r *race) Err() error {
	r.polls++
	if past := r.polls - r.lineup.headStart; past > 0 && r.winner == Auto && past%r.lineup.share == 0 {
		if r.resume == nil {
			r.resume, r.halt = iter.Pull(r.follow)
		}
		r.resume()
	}
	if r.winner == r.lineup.rival {
		return errOvertaken
	}
	return r.Context.Err()
}

// follow runs the rival. If that declines or is halted, the favourite wins.
func (r *race) follow(yield func(struct{}) bool) {
	r.rivalAnswer = r.ask(&follower{Context: r.Context, race: r, yield: yield}, r.lineup.rival)
	if r.rivalAnswer.err == nil {
		r.claim(r.lineup.rival)
	}
	r.claim(r.lineup.favourite)
}

// A follower is the rival's context.
type follower struct {
	context.Context
	race  *race
	yield func(struct{}) bool
	begun bool
}

// Err is the rival's poll. Until the rival has won, it waits for the next turn.
func (f *follower) Err() error {
	if r := f.race; f.begun && r.winner != r.lineup.rival && !f.yield(struct{}{}) {
		r.claim(r.lineup.favourite)
		return errOvertaken
	}
	f.begun = true // the first poll comes before any work
	return f.Context.Err()
}
