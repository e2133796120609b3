"""What every page shares: form fields, template filters, downloads and refusals."""
