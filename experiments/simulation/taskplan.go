package simulation

import (
	"fmt"
	"strings"

	"greensim/devices"
	"greensim/results"
	"greensim/sim/param"
	"greensim/traffic"
)

func taskFeature() feature {
	return feature{
		isWorkload: true,
		metrics:    columnsOf(append((&taskTally{}).metrics(0), tasksLost(0))),
		tables:     []Table{tasksTable()},
		series:     []results.Column{queueColumn()},
		prepare: func(p *Plan) (starter, []param.Problem) {
			workload, ok := p.spec.Workload.(traffic.TaskWorkload)
			if !ok {
				return nil, nil
			}
			return func(r *run) (driver, error) { return startTasks(r, workload), nil }, append(p.checkTaskScheduler(), p.checkRunnable(workload)...)
		},
	}
}

// leastPart returns the least of a task that one server must hold.
func leastPart(task devices.Task) devices.Task {
	if task.Spans {
		return task.Piece()
	}
	return task
}

// checkRunnable refuses tasks that fit no server even when it is idle.
func (p *Plan) checkRunnable(workload traffic.TaskWorkload) (problems problemList) {
	task := leastPart(workload.Sample())
	var reasons []string
	for i, group := range p.spec.Servers {
		reason := ""
		for route := range p.inputRoutes(i) {
			travel := p.spec.Network.UnloadedSeconds(p.site.Graph, route, task.Input)
			if reason = p.whyNot(&group.Value.Hardware, &task, travel); reason == "" {
				return nil
			}
			if p.whyNot(&group.Value.Hardware, &task, 0) != "" {
				break // no shorter route would help
			}
		}
		if reason != "" {
			reasons = append(reasons, group.Name+": "+reason)
		}
	}
	problems.add("workload", "no server can run these tasks (%s)", strings.Join(reasons, "; "))
	return problems
}

// whyNot says what keeps an idle server from running a task whose input travels
// for some seconds. It returns "" if nothing does.
func (p *Plan) whyNot(h *devices.Hardware, task *devices.Task, travel float64) string {
	if lack := h.Size().Lacks(task, "server"); lack != "" {
		return lack
	}
	allowed, speed := task.Deadline.Sub(task.Created), p.spec.ServerModel.TopSpeed(h)
	if task.HasDeadline() && task.Need(allowed.Seconds()-travel).Rate > speed {
		return fmt.Sprintf("the input takes %.3g s and the work %.4g s on a core, but the deadline is %v", travel, task.Piece().Work/speed, allowed)
	}
	return ""
}
