package strategytest

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"runtime/pprof"
	"strings"
	"sync/atomic"
	"time"
)

// errHung marks a call that did not return. It may still be running.
var errHung = errors.New("it did not return")

// watch runs f, which calls the strategy, and turns a panic or a hang into an
// error.
func (s *suite) watch(ctx context.Context, f func() error) error {
	done := make(chan error, 1)
	go func() {
		defer func() {
			if value := recover(); value != nil {
				done <- fmt.Errorf("panic: %v\n%s", value, debug.Stack())
			}
		}()
		done <- f()
	}()
	select {
	case err := <-done:
		return err
	case <-time.After(s.timeout()):
		return fmt.Errorf("%w within %v", errHung, s.timeout())
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(s.Patience):
		return fmt.Errorf("%w within %v of the end of its context", errHung, s.Patience)
	}
}

// withoutLeaks runs f, and waits for the goroutines that it started to exit. They
// are told from those of other tests by a profiler label, which they inherit.
func (s *suite) withoutLeaks(ctx context.Context, f func(context.Context) error) (err error) {
	// The context outlives the wait, since a goroutine that waits for it has leaked.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	label := fmt.Sprintf("%p", s)
	pprof.Do(ctx, pprof.Labels("strategytest", label), func(ctx context.Context) { err = f(ctx) })
	for pause, waited := time.Millisecond, time.Duration(0); err == nil; pause, waited = min(2*pause, s.Patience/8), waited+pause {
		stack := labelledStack(label)
		if stack == "" {
			break
		}
		if waited >= s.Patience {
			return fmt.Errorf("it left a goroutine behind:\n%s", stack)
		}
		time.Sleep(pause)
	}
	return err
}

// labelledStack returns the stack of a goroutine with the label, or "".
func labelledStack(label string) string {
	var profile strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&profile, 1) // a Builder does not fail
	for stack := range strings.SplitSeq(profile.String(), "\n\n") {
		if strings.Contains(stack, `"`+label+`"`) {
			return stack
		}
	}
	return ""
}

// A fuse is a context that ends once it has been polled some number of times. It
// stops a strategy in the middle of work that is too short to time.
type fuse struct {
	context.Context
	cancel context.CancelFunc
	polls  atomic.Int64 // still to go
}

func newFuse(ctx context.Context, polls int) *fuse {
	f := new(fuse)
	f.Context, f.cancel = context.WithCancel(ctx)
	f.polls.Store(int64(polls))
	return f
}

func (f *fuse) Err() error {
	if f.polls.Add(-1) < 0 {
		f.cancel()
	}
	return f.Context.Err()
}
