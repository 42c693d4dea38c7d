module github.com/example/terraform-provider-tidepool
