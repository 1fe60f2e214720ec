package sidecar

import (
	"net"

	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/pkg/kafkawire"
)

// locate answers the three requests in which the broker gives its address, which is always 127.0.0.1:9092.
func (c *session) locate(request kmsg.Request) (kmsg.Response, error) {
	var response kmsg.Response
	var err error
	if metadata, ok := request.(*kmsg.MetadataRequest); ok {
		response, err = c.metadata(metadata)
	} else {
		response, err = kafkawire.Ask[kmsg.Response](&c.upstream, request)
	}
	switch answer := response.(type) {
	case *kmsg.MetadataResponse:
		for i := range answer.Brokers {
			c.advertise(&answer.Brokers[i].Host, &answer.Brokers[i].Port)
		}
	case *kmsg.DescribeClusterResponse:
		for i := range answer.Brokers {
			c.advertise(&answer.Brokers[i].Host, &answer.Brokers[i].Port)
		}
	case *kmsg.FindCoordinatorResponse:
		c.advertise(&answer.Host, &answer.Port)
		for i := range answer.Coordinators {
			c.advertise(&answer.Coordinators[i].Host, &answer.Coordinators[i].Port)
		}
	}
	return response, err
}

func (c *session) advertise(host *string, port *int32) {
	local, ok := c.client.LocalAddr().(*net.TCPAddr)
	if *host == "" || !ok {
		return
	}
	if *host, *port = c.host, int32(local.Port); local.IP.IsLoopback() { // It came through kubectl port-forward.
		*host = "localhost"
	}
}
