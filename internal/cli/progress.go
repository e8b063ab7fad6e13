package cli

import (
	"fmt"
	"io"
	"math"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	progressDelay  = time.Second
	progressPeriod = 200 * time.Millisecond
	progressSteps  = 1000
)

// progress follows a run and, if standard error is a terminal, draws a bar there
// once the run has lasted a second.
type progress struct {
	terminal io.Writer // nil if there is none

	read, done atomic.Int64  // items
	allRead    atomic.Bool   // read is the total
	bytesRead  atomic.Int64  // with bytesInAll, gives an estimate of the total before that
	bytesInAll int64         // 0 if not known
	part       atomic.Uint64 // the bits of the fraction done of an only item

	mu      sync.Mutex // guards the terminal, and the rest
	timer   *time.Timer
	started time.Time
	bar     *progressbar.ProgressBar // nil while none shows
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// expectItems says how many items the run has.
func (p *progress) expectItems(n int) {
	p.read.Store(int64(n))
	p.allRead.Store(true)
}

// expectFiles notes the size of the inputs, if they are all regular files.
func (p *progress) expectFiles(names []string) {
	for _, name := range names {
		info, err := os.Stat(name)
		if err != nil || !info.Mode().IsRegular() {
			p.bytesInAll = 0
			return
		}
		p.bytesInAll += info.Size()
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(b []byte) (int, error) { return f(b) }

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(b []byte) (int, error) { return f(b) }

// counting returns r, with what is read from it counted.
func (p *progress) counting(r io.Reader) io.Reader {
	return readerFunc(func(b []byte) (int, error) {
		n, err := r.Read(b)
		p.bytesRead.Add(int64(n))
		return n, err
	})
}

// within returns the function to tell how much of the current item is done, or nil
// if that would not be shown.
func (p *progress) within() func(fraction float64) {
	if p.terminal == nil || p.read.Load() > 1 {
		return nil
	}
	return func(fraction float64) { p.part.Store(math.Float64bits(fraction)) }
}

// beside starts the clock, and returns a writer to w that takes the bar off the
// screen first. The caller must call stop.
func (p *progress) beside(w io.Writer) io.Writer {
	if p.terminal == nil {
		return w
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer == nil {
		p.started, p.timer = time.Now(), time.AfterFunc(progressDelay, p.draw)
	}
	return writerFunc(func(b []byte) (int, error) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.erase()
		return w.Write(b)
	})
}

// stop takes the bar away for good.
func (p *progress) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer != nil {
		p.timer.Stop()
		p.timer = nil
	}
	p.erase()
}

func (p *progress) erase() {
	if p.bar != nil {
		_ = p.bar.Clear() // a bar that cannot be drawn does no harm
		p.bar = nil
	}
}

func (p *progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer == nil {
		return
	}
	p.timer.Reset(progressPeriod)
	fraction, text := p.status(time.Since(p.started))
	if text == "" {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(progressSteps, progressbar.OptionSetWriter(p.terminal), progressbar.OptionSetWidth(30),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd())
	}
	_ = p.bar.Set(min(int(fraction*progressSteps), progressSteps-1)) // a full bar would finish itself
	p.bar.Describe(text)
}

// status returns the fraction done, or 0 if that is not known, and the text that
// goes beside the bar. There is none while the run is only waiting for input.
func (p *progress) status(elapsed time.Duration) (fraction float64, text string) {
	read, done := p.read.Load(), p.done.Load()
	switch {
	case read == done:
		return 0, ""
	case p.allRead.Load() && read == 1:
		fraction = math.Float64frombits(p.part.Load())
	case p.allRead.Load():
		fraction, text = float64(done)/float64(read), fmt.Sprintf("%d of %d, ", done, read)
	case p.bytesInAll > 0:
		fraction, text = float64(done)/float64(read)*float64(p.bytesRead.Load())/float64(p.bytesInAll), fmt.Sprintf("%d done, ", done)
	default:
		text = fmt.Sprintf("%d done, ", done)
	}
	text += elapsed.Round(time.Second).String()
	if fraction > 0 {
		text += fmt.Sprintf(", about %v left", time.Duration(float64(elapsed)*(1-fraction)/fraction).Round(time.Second))
	}
	return fraction, text
}
