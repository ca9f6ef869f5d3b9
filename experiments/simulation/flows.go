package simulation

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"greensim/internal/freelist"
	"greensim/netsim"
	"greensim/results"
	"greensim/sim"
	"greensim/sim/param"
	"greensim/topologies"
	"greensim/traffic"
)

// A flowDriver carries each flow of a workload on a connection of its own.
type flowDriver struct {
	*run
	source   traffic.FlowSource
	next     traffic.Flow
	arrival  sim.Timer
	created  int64
	inFlight []*transfer
	free     []*transfer
	// busySince is when inFlight was last empty.
	busySince sim.Time
	tally     flowTally
	table     *results.TableWriter
	bySize    *sizeBins
}

// A transfer is a flow that has started.
type transfer struct {
	traffic.Flow
	driver   *flowDriver
	id       int64
	slot     int // in inFlight
	conn     netsim.Conn
	unloaded float64   // seconds that it would take alone; NaN until it has a route
	atWarmup sim.Bytes // received by then
}

func flowFeature() feature {
	return feature{
		isWorkload: true,
		kinds:      []param.Kind{NoScheduler{}, param.Family[Scheduler, flowScheduler]()},
		metrics:    columnsOf(append((&flowTally{}).metrics(), flowsLost(0))),
		tables:     []Table{flowsTable(), flowSizesTable()},
		prepare: func(p *Plan) (starter, []param.Problem) {
			workload, ok := p.spec.Workload.(traffic.FlowWorkload)
			if !ok {
				return nil, nil
			}
			_, problems := schedulerOf[flowScheduler](p)
			return func(r *run) (driver, error) { return startFlows(r, workload) }, problems
		},
	}
}

func startFlows(r *run, workload traffic.FlowWorkload) (*flowDriver, error) {
	source, err := workload.Flows(&r.site, r.seed.Stream("workload"))
	if err != nil {
		return nil, err
	}
	d := &flowDriver{run: r, source: source, table: r.files.open(flowsTable()), bySize: openSizeBins(r.files)}
	r.onWarmup = append(r.onWarmup, func() {
		for _, t := range d.inFlight {
			t.atWarmup = t.conn.Received()
		}
	})
	d.arrival.Fire = d.start
	d.awaitNext()
	return d, nil
}

func (d *flowDriver) awaitNext() {
	next, ok := d.source.Next()
	switch servers := len(d.graph.Servers); {
	case !ok:
	case min(next.From, next.To) < 0 || max(next.From, next.To) >= servers || next.From == next.To || next.Size < 0 || next.Start.Before(d.next.Start):
		d.engine.Stop(fmt.Errorf("the workload gave the flow %+v; flows must start in order, and join two of the servers 0 to %d", next, servers-1))
	default:
		d.next = next
		d.engine.Set(&d.arrival, next.Start)
	}
}

func (d *flowDriver) start() {
	if len(d.inFlight) >= traffic.MaxFlowsAtOnce {
		d.engine.Stop(fmt.Errorf("the network is overloaded: %d flows, which is the limit, are in flight at %v; offer less or shorten the run",
			len(d.inFlight), d.engine.Now()))
		return
	}
	t := freelist.TakeOrNew(&d.free)
	*t = transfer{Flow: d.next, driver: d, id: d.created, slot: len(d.inFlight), unloaded: math.NaN()}
	d.created++
	if d.inFlight = append(d.inFlight, t); t.slot == 0 {
		d.busySince = t.Start
	}
	if d.measured(t.Start) {
		d.tally.started++
	}
	t.conn = d.network.Connect(d.graph.Servers[t.From], d.graph.Servers[t.To], uint64(t.id))
	t.holdEnds(1)
	if d.fleet.Servers[t.From].Down() || d.fleet.Servers[t.To].Down() {
		d.end(t, lost)
	} else {
		t.timeRoute()
		t.conn.Send(t.Size, t)
	}
	d.awaitNext()
}

// timeRoute sets the base of t's slowdown from the first route that it has.
func (t *transfer) timeRoute() {
	if route := t.conn.Route(); len(route) > 0 && math.IsNaN(t.unloaded) {
		t.unloaded = t.driver.spec.Network.UnloadedSeconds(t.driver.graph, route, t.Size)
	}
}

func (t *transfer) holdEnds(count int) {
	t.driver.fleet.Servers[t.From].AddTransfers(count)
	t.driver.fleet.Servers[t.To].AddTransfers(count)
}

// Delivered implements netsim.Receiver.
func (t *transfer) Delivered() { t.driver.end(t, completed) }

func (d *flowDriver) end(t *transfer, how outcome) {
	d.record(t, how)
	t.conn.Close()
	t.holdEnds(-1)
	last := d.inFlight[len(d.inFlight)-1]
	d.inFlight[t.slot], last.slot = last, t.slot
	if d.inFlight = d.inFlight[:len(d.inFlight)-1]; len(d.inFlight) == 0 {
		d.tally.busySeconds += max(0, d.engine.Now().Sub(d.busySince.Max(d.spec.Warmup)).Seconds())
	}
	d.free = append(d.free, t)
}

// endWhere ends some of the flows in flight, oldest first.
func (d *flowDriver) endWhere(how outcome, chosen func(*transfer) bool) {
	var ending []*transfer
	for _, t := range d.inFlight {
		if chosen(t) {
			ending = append(ending, t)
		}
	}
	slices.SortFunc(ending, func(a, b *transfer) int { return cmp.Compare(a.id, b.id) })
	for _, t := range ending {
		d.end(t, how)
	}
}

func (d *flowDriver) fabricChanged(c fabricChange) {
	if c.failed != topologies.None {
		d.endWhere(lost, func(t *transfer) bool { return t.From == c.failed || t.To == c.failed })
	}
	if c.repaired {
		for _, t := range d.inFlight {
			t.timeRoute()
		}
	}
}

func (d *flowDriver) finish(float64) ([]results.Metric, error) {
	d.endWhere(inside, func(*transfer) bool { return true })
	if ended := d.tally.ended; ended[completed]+ended[lost]+ended[inside] != d.tally.started {
		return nil, fmt.Errorf("internal fault: %d flows started, but %v are accounted for", d.tally.started, ended)
	}
	d.bySize.write()
	metrics := d.tally.metrics()
	if len(d.faults) > 0 {
		metrics = append(metrics, flowsLost(d.tally.ended[lost]))
	}
	return metrics, nil
}
