package propagate

const (
	// firstRun is the number of failures before the first restart. Each later run
	// is longer by half, so a search keeps only a few dozen nogoods.
	firstRun = 200
	// hintedShare is how many times longer a run is when it follows hints.
	hintedShare = 4
)

// A nogood is the path of an abandoned run. Each refuted step on it is still
// refuted wherever the tried steps before it hold, so no later run repeats its
// work (Lecoutre and others, 2007).
type nogood struct {
	steps []step
	next  *cell // the steps before this one hold, or have been acted on
}

// restart goes back to the floor, and reports whether anything is left to search.
func (s *search) restart() bool {
	end := len(s.path)
	for end > 0 && s.path[end-1].kind != refuted {
		end--
	}
	if end > 0 {
		s.nogoods = append(s.nogoods, nogood{append([]step(nil), s.path[:end]...), new(cell)})
	}
	s.popTo(s.floor)
	s.path = s.path[:0]
	if (s.bound.x == nil || s.impose(s.bound)) && s.settleWithNogoods() {
		return true
	}
	s.abandon()
	return false
}

// descendWithRestarts is descend with no limit. It starts afresh now and then, so
// that early decisions gain from later failures. Where there are hints, a shorter
// run without them follows each run with them, in case they lead nowhere.
func (s *search) descendWithRestarts() verdict {
	for {
		if v := s.descend(s.restartAt); v != gaveUp {
			return v
		}
		if !s.restart() {
			return exhausted
		}
		if len(s.hints) > 0 {
			s.hinted = !s.hinted
			s.arrange()
		}
		if !s.hinted {
			s.runLength += (s.runLength + 1) / 2
			s.flipped = !s.flipped
		}
		s.startRun()
	}
}

// startRun gives the search a full allowance of failures before its next restart.
func (s *search) startRun() {
	s.restartAt = s.failures + s.runLength
	if s.hinted {
		s.restartAt += (hintedShare - 1) * s.runLength
	}
}

// settleWithNogoods is settle, with the nogoods as further constraints.
func (s *search) settleWithNogoods() bool {
	for s.settle() {
		for _, n := range s.nogoods {
			if !s.enforce(n) {
				return false
			}
		}
		if s.firstChange == nil {
			return true
		}
	}
	return false
}

func (s *search) enforce(n nogood) bool {
	i := n.next.value
	for ; i < int64(len(n.steps)); i++ {
		if st := &n.steps[i]; st.kind == refuted {
			if !s.impose(st.not()) {
				return false
			}
		} else if !st.holds() {
			break
		}
	}
	if i != n.next.value {
		s.setCell(n.next, i)
	}
	return true
}
