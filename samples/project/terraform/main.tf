terraform {
  required_version = ">= 1.3"

  required_providers {
    tidepool = {
      source  = "example/tidepool"
      version = "~> 1.7"
    }
  }
}

resource "tidepool_bucket" "assets" {
  name   = "shop-assets"
  public = true
}

resource "tidepool_queue" "orders" {
  name = "orders"
}
