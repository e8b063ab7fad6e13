package propagate

import "github.com/hexagram-cp/hexagram/model"

// An element keeps r = items[index] domain consistent in the index and the
// result, and in the chosen item once the index is fixed.
type element struct {
	r, index view
	items    []view
	settled  outcome // after narrowing the index and the result
}

func (p *element) propagate(s *store) outcome {
	if p.index.fixed() {
		return s.equate(p.r, p.items[p.index.lo()])
	}
	results, indices := &s.supports[0], &s.supports[1]
	results.reset(p.r)
	indices.reset(p.index)
	for i := range p.index.values() {
		switch item := p.items[i]; {
		case item.fixed():
			if p.r.has(item.lo()) {
				results.add(item.lo())
				indices.add(i)
			}
		case item.meets(p.r):
			results.addAll(item)
			indices.add(i)
			s.steps -= len(results.words)
		}
	}
	switch {
	case !s.retain(indices) || !s.retain(results):
		return failed
	case p.index.fixed():
		return unstable
	}
	return p.settled
}

// addElement relies on the index having been confined to the items.
func (b *builder) addElement(c model.ElementConstraint) {
	p := &element{r: b.view(c.Result), index: b.view(c.Index), items: b.views(c.Items)}
	if p.index.lo() < 0 || p.index.hi() >= int64(len(p.items)) {
		b.refuted = true // only a constant can be out of range
		return
	}
	scope := scopeOf(p.r, p.index)
	for i := range p.index.values() {
		if x := p.items[i].x; !x.fixed() {
			scope = append(scope, x)
		}
	}
	p.settled = b.settled(scope, scope[:2])
	b.addTask(p, costly, anyChange, scope).cost += int32(len(p.items))
}
