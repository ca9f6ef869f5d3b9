package simulation

import (
	"math/rand/v2"

	"greensim/netsim"
)

// An exchange is the data that a task sends, as it starts, to the server of
// another working task chosen at random.
type exchange struct {
	conn            netsim.Conn // nil unless the data is on its way
	sender, partner int         // servers
	place           int         // in exchanges.working, plus one
}

type exchanges struct {
	random  *rand.Rand
	working []*task
	open    int // with data on its way
}

func (e *exchanges) start(t *task) {
	if d := t.driver; t.Exchange > 0 && len(e.working) > 0 {
		// Within one server the data does not touch the network.
		if t.sender, t.partner = t.server(), e.working[e.random.IntN(len(e.working))].server(); t.partner != t.sender {
			t.conn = d.network.Connect(d.graph.Servers[t.sender], d.graph.Servers[t.partner], uint64(t.ID))
			if t.holdEnds(1); t.parted() {
				t.closeExchange()
			} else {
				t.conn.Send(t.Exchange, netsim.ReceiverFunc(t.exchangeOver))
			}
		}
	}
	e.working = append(e.working, t)
	t.place = len(e.working)
}

// withdraw stops t from being chosen.
func (e *exchanges) withdraw(t *task) {
	if t.place == 0 {
		return
	}
	last := e.working[len(e.working)-1]
	e.working[t.place-1], last.place = last, t.place
	e.working, t.place = e.working[:len(e.working)-1], 0
}

func (t *task) holdEnds(count int) {
	t.driver.exchanges.open += count
	t.driver.fleet.Servers[t.sender].AddTransfers(count)
	t.driver.fleet.Servers[t.partner].AddTransfers(count)
}

func (t *task) closeExchange() {
	if t.conn != nil {
		t.conn.Close()
		t.conn = nil
		t.holdEnds(-1)
	}
}

// parted reports whether an exchange would keep the run from ever ending.
func (t *task) parted() bool {
	d := t.driver
	return d.site.OpenEnded && d.wreckage != nil && len(t.conn.Route()) == 0 && !d.wreckage.joins(t.sender, d.graph.Servers[t.partner])
}

// endExchanges gives up some of those that are under way.
func (d *taskDriver) endExchanges(chosen func(*task) bool) {
	for _, pieces := range d.onServer {
		if d.exchanges.open == 0 {
			return
		}
		for _, p := range pieces {
			if t := p.task; t.conn != nil && chosen(t) {
				t.exchangeOver()
			}
		}
	}
}

// exchangeOver follows the data's arrival, or the failure of its destination.
func (t *task) exchangeOver() {
	t.closeExchange()
	t.leaveIfReady()
}
