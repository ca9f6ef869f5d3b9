package schedulers

import "math"

// BestAtRandom is Best with equals chosen among at random.
func (x *Index) BestAtRandom(task *Task) Choice {
	draw := x.view.Random().Float64()
	x.begin(task)
	best, root := x.walk(nil, x.fits), x.ranking.root
	if best == nil {
		return Reject()
	}
	first := root.above(best.Score, false)
	equals := root.above(best.Score, true) - first
	for range x.tries(equals) {
		if e := root.at(first + int(draw*float64(equals))); e == best || x.fits(e) {
			return e.choice()
		}
		draw = x.view.Random().Float64()
	}
	return x.drawInOnePass(func(e *entry) float64 {
		if e.Score != best.Score {
			return 0
		}
		return 1
	})
}

// InProportion reserves a server that the task fits, with a chance in
// proportion to its score's value, which must be finite. If none is above 0 it
// is Best.
func (x *Index) InProportion(task *Task) Choice {
	x.ranking.summing = x.ranking.summing || !x.begun
	if x.begin(task); !x.ranking.summing {
		x.rebuild(true)
		x.seek(task)
	}
	best, root := x.walk(nil, x.fits), x.ranking.root
	if best == nil || best.Value <= 0 {
		return best.choice()
	}
	for range x.tries(root.size()) {
		if e := root.atWeight(x.view.Random().Float64() * root.weight); e.Value > 0 && x.need.at(e) && x.fits(e) {
			return e.choice()
		}
	}
	return x.drawInOnePass(func(e *entry) float64 { return e.Value })
}

// tries is how often to draw from some servers, in the hope of one that fits,
// before that has cost as much as a pass would. A search that passes over
// servers visits only those that may fit, and after √n failures they are about √n.
func (x *Index) tries(servers int) int {
	if x.mixed || x.need.wake != nil {
		return 1 + min(servers/8, int(math.Sqrt(float64(servers))))
	}
	return 1 + servers/8
}

// drawInOnePass draws by weight among the servers that fit, down to the first
// whose weight is not above 0.
func (x *Index) drawInOnePass(weigh func(*entry) float64) Choice {
	var chosen *entry
	var total float64
	x.walk(nil, func(e *entry) bool {
		if !x.fits(e) {
			return false
		}
		weight := weigh(e)
		if total += weight; weight > 0 && x.view.Random().Float64()*total <= weight {
			chosen = e
		}
		return weight <= 0
	})
	return chosen.choice()
}
