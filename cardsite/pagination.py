from rest_framework.pagination import PageNumberPagination

from cardsite import limits


class Pagination(PageNumberPagination):
    page_size_query_param = "page_size"
    max_page_size = limits.PAGE_SIZE
