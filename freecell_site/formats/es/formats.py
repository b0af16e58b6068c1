THOUSAND_SEPARATOR = "."  # as browsers write it
