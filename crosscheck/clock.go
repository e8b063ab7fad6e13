package crosscheck

import (
	"context"
	"reflect"
	"sync"
	"time"
)

// A clock limits the time of one run after another. A context and a timer for
// each would cost more than a fast query does, so runs share both: when the
// timer fires, it ends the context unless a later run still has time left. An
// idle clock thus lets go of everything within its limit.
type clock struct {
	limit time.Duration // 0 for none

	mu      sync.Mutex
	lease   *lease // nil when no timer is set
	running bool
	began   time.Duration // of the current run, from lease.epoch
}

// A lease is the context that runs share.
type lease struct {
	parent context.Context // nil if it cannot be compared
	ctx    context.Context
	cancel context.CancelFunc
	timer  *time.Timer
	epoch  time.Time
}

// start begins a run, and returns the context for it.
func (c *clock) start(parent context.Context) context.Context {
	if c.limit == 0 {
		return parent
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.lease == nil || c.lease.parent != parent {
		c.renew(parent)
	}
	c.running, c.began = true, time.Since(c.lease.epoch)
	return c.lease.ctx
}

// stop ends the run, and reports whether its time ran out.
func (c *clock) stop() (expired bool) {
	if c.limit == 0 {
		return false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.running = false
	return c.lease == nil
}

// release lets go of the timer and the context at once.
func (c *clock) release() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.endLease()
}

func (c *clock) endLease() {
	if c.lease != nil {
		c.lease.timer.Stop()
		c.lease.cancel()
		c.lease = nil
	}
}

func (c *clock) renew(parent context.Context) {
	c.endLease()
	l := &lease{epoch: time.Now()}
	if reflect.ValueOf(parent).Comparable() {
		l.parent = parent
	}
	l.ctx, l.cancel = context.WithCancel(parent)
	l.timer = time.AfterFunc(c.limit, func() { c.ring(l) })
	c.lease = l
}

func (c *clock) ring(l *lease) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.lease != l {
		return
	}
	if left := c.limit - (time.Since(l.epoch) - c.began); c.running && left > 0 {
		l.timer.Reset(left)
		return
	}
	c.endLease()
}
