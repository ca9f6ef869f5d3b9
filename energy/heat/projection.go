package heat

import (
	"fmt"
	"math"
	"slices"
)

// A Guard holds the keys of a scheduler that keeps inlets under a redline.
type Guard struct {
	Redline    *float64 `key:"redline" min:"1" max:"80" unit:"°C" help:"the inlet temperature that new work must stay under; by default the room's redline"`
	Supply     *float64 `key:"supply" min:"1" max:"60" unit:"°C" help:"the supply temperature at which inlets are projected; by default the fixed one, or 20 °C if the supply follows the redline"`
	Neighbours string   `key:"neighbours" default:"above-average" oneof:"above-average all" help:"the inlets that are checked beside a server's own: those that get more than the average of its exhaust, or all that it warms"`
}

// A Projection is steps 5 to 10 of Zhou et al., "Towards thermal-aware Hadoop
// clusters" (2018), section 3.3.3: a server may take more work only if its own
// inlet, and those of its neighbours, would stay under the redline.
//
// It does not read the room's thermometers, which lag by a control period and
// miss work that has yet to start. Its owner commits each server to some power.
type Projection struct {
	air, probe      *air
	supply, redline float64
	margin          float64 // K by which the solver may fall short
	all             bool
	watched         [][]flow // by node, in K/W; nil until needed
	waiting         *waiting // nil until needed
}

// Project returns a projection in which no server draws power yet.
func (r *Room) Project(g Guard) *Projection {
	p := &Projection{air: r.newAir(coarse), probe: r.newAir(coarse / 100), all: g.Neighbours == "all", watched: make([][]flow, len(r.nodes))}
	p.supply, p.redline = r.cooling.planned(), r.Redline
	if g.Supply != nil {
		p.supply = *g.Supply
	}
	if g.Redline != nil {
		p.redline = *g.Redline
	}
	p.margin = 2 * p.air.errorBound() // once for the air, and once for a step of up to 100 K by the probe
	return p
}

// Commit sets the power that a server draws, or is bound to draw.
func (p *Projection) Commit(server int, watts float64) { p.air.set(server, watts) }

// Admits reports whether a server's power may rise to some watts.
func (p *Projection) Admits(server int, watts float64) bool {
	_, refused := p.refusal(server, watts)
	return !refused
}

// A step is the K by which more work would warm an inlet.
type step struct {
	inlet  int
	kelvin float64
}

func (p *Projection) tooHot(s step) bool {
	return p.air.rise[s.inlet]+s.kelvin >= p.redline-p.supply-p.margin
}

func (p *Projection) refusal(server int, watts float64) (s step, refused bool) {
	p.air.settle()
	more, inlets := watts-p.air.watts[server], p.inletsOf(server)
	for k, f := range inlets {
		if s = (step{f.to, f.gain * more}); p.tooHot(s) {
			inlets[0], inlets[k] = f, inlets[0] // it is likely to refuse next time too
			return s, true
		}
	}
	return s, false
}

// CheckAnyAdmitted returns an error unless some server may rise to its watts.
// Ask it of a room with no work in it, to learn whether waiting can help. Servers
// whose watts are NaN are passed over, and if all are then heat is not at fault.
func (p *Projection) CheckAnyAdmitted(watts func(server int) float64) error {
	coolest := math.Inf(1)
	for server := range p.air.Places {
		wanted, hottest := watts(server), math.Inf(-1)
		if math.IsNaN(wanted) {
			continue
		} else if p.Admits(server, wanted) {
			return nil
		}
		for _, f := range p.inletsOf(server) {
			hottest = max(hottest, p.supply+p.air.rise[f.to]+f.gain*(wanted-p.air.watts[server]))
		}
		coolest = min(coolest, hottest)
	}
	if math.IsInf(coolest, 1) {
		return nil
	}
	return fmt.Errorf("no server can take a task under the redline of %v °C, even with nothing else running: "+
		"with supply air at %v °C, the best choice would bring an inlet to %.2f °C", p.redline, p.supply, coolest)
}

func (p *Projection) inletsOf(server int) []flow {
	i := p.air.nodeOf(server)
	if p.watched[i] == nil {
		inlets := p.probe.column(i)
		if !p.all {
			near := p.air.neighbours(i)
			inlets = slices.DeleteFunc(inlets, func(f flow) bool { return f.to != i && !near[f.to] })
		}
		if !slices.ContainsFunc(inlets, func(f flow) bool { return f.to == i }) {
			inlets = append(inlets, flow{to: i})
		}
		p.watched[i] = slices.Clone(inlets) // without the room of those deleted
	}
	return p.watched[i]
}

// neighbours returns the nodes whose factor from node i is above its average
// (equation 6). The factors are those of A or, where only D is known, of D.
func (m *Model) neighbours(i int) map[int]bool {
	factor := func(f flow) float64 {
		if m.feedback {
			return m.share(i, f)
		}
		return f.gain
	}
	var sum float64
	for _, f := range m.nodes[i].flows {
		sum += factor(f)
	}
	near := map[int]bool{}
	for _, f := range m.nodes[i].flows {
		near[f.to] = factor(f) > sum/float64(len(m.nodes))
	}
	return near
}
